import { expect, test, vi } from 'vitest'
import { db } from '@/lib/db/client'
import { withoutOwnOutput } from '@/lib/formats/conversations/own-output'
import { createIssue } from '@/lib/issues/create-issue'
import { addEntry, newProject } from '@/lib/testing/projects'
import { buildBrief } from './brief'
import { openContext } from './open-context'
import { buildPriorArt } from './prior-art'
import { buildPromptCheck } from './prompt-check'
import { draftSubject } from './subject'

const TITLE = 'Stale worker processes keep the port after a stop'
const FIX = 'Put every child in a job object, which ends them all when it is closed:'
const BODY = `## Problem

Workers outlive the supervisor on Windows, since only their leader is ended.

## Solution

${FIX}

\`\`\`py
@contextmanager
def job(): ...
\`\`\`

When a worker stops:

- # Close the handle of its job object
- Wait until the port is free again`

/** The chance is set through an opinion, so that these tests hold whatever the ranker's weights are. */
async function contextWith(chance: 'sure' | 'unsure', content = {}) {
  const access = await newProject()
  const entry = await addEntry(access, { title: TITLE, body: BODY, ...content })
  await db().entry.update({ where: { id: entry.id }, data: { source: 'docs/solutions/stop.md' } })
  const open = async () => (await openContext(access, draftSubject(TITLE))).context
  const context = await open()
  const { groups, leftOut } = await buildBrief(context)
  const { parts } = [...groups[0]!.hits, ...leftOut][0]!.chance!
  const value = (chance === 'sure' ? 3 : 0.4) - parts.reduce((sum, part) => sum + part.value, 0)
  context.subject.opinions = new Map([[entry.id, [{ name: 'People', reason: '', value }]]])
  return { access, context, open }
}

test('a lone entry is quoted with its list and code inside its item, and names its file', async () => {
  const { markdown, json, groups } = await buildBrief((await contextWith('sure')).context)
  expect(markdown).toContain(`1. **${TITLE}** (K001) — ${FIX}
   \`\`\`py
   @contextmanager
   def job(): ...
   \`\`\`
   When a worker stops:
   - \\# Close the handle of its job object.
   - Wait until the port is free again.

   (From \`docs/solutions/stop.md\`)
`)
  expect(json.patterns_found).toMatchObject([
    {
      relevance: 'high',
      path: 'docs/solutions/stop.md',
      code_snippet: expect.stringContaining('def job'),
    },
  ])
  expect(groups[0]!.hits).toMatchObject([{ line: json.patterns_found[0]!.summary }])
})

test('code that a tracker would read a mention in is left out, not altered', async () => {
  const { context } = await contextWith('sure')
  const textRules = {
    suppressMentions: (text: string) => text.replace(/@\w+/, '`$&`'),
    linkTo: () => null,
  }
  const { markdown } = await buildBrief({ ...context, textRules })
  expect(markdown).toContain('when it is closed. When a worker stops:')
})

test.each([buildBrief, buildPriorArt, buildPromptCheck])(
  '%o quotes the fix with a link, and is not learned from',
  async (build) => {
    vi.stubEnv('CAIRN_PUBLIC_URL', 'https://cairn.example')
    const { access, context } = await contextWith('sure')
    const { markdown, json } = await build(context)
    const url = `https://cairn.example/projects/${access.project.key}/library/K001`
    for (const text of [markdown, JSON.stringify(json)]) {
      expect(text).toContain('Put every child in a job object')
      expect(text).toContain(url)
    }
    expect(withoutOwnOutput(`${markdown}\nAlways wait.`)).toMatch(/^(?:### Info)?\s*Always wait\.$/)
  },
)

test('a sure entry gives something more to do, and an unsure one is no order', async () => {
  const content = { validityScope: 'Windows 10 and later' }
  const sure = await buildBrief((await contextWith('sure', content)).context)
  expect(sure.json.recommendations).toEqual([
    'Check that this is within the scope of K001: Windows 10 and later.',
  ])
  const unsure = await buildBrief((await contextWith('unsure', content)).context)
  expect(unsure.json).toMatchObject({
    patterns_found: [{ relevance: 'medium' }],
    recommendations: [
      expect.stringMatching(/^Check that K001 fits .* not a sure match.*Workers outlive/),
    ],
  })
})

test('the text stays the same when a chance drifts', async () => {
  const { context } = await contextWith('unsure')
  const before = await buildBrief(context)
  for (const [opinion] of context.subject.opinions!.values()) opinion!.value += 0.2
  const after = await buildBrief(context)
  expect(after.groups[0]!.hits[0]!.chance).not.toEqual(before.groups[0]!.hits[0]!.chance)
  expect(after.markdown).toBe(before.markdown)
})

test('a precaution that the quote has no room for becomes the recommendation', async () => {
  const fix = 'End the whole process group of each stale worker when it is told to stop. '.repeat(4)
  const body = `## Solution\n\n${fix}\n\n## Prevention\n\nAdd a test that counts orphans.`
  const { context } = await contextWith('sure', { body, guidance: fix })
  expect((await buildBrief(context)).json.recommendations).toEqual([
    'Before you finish (K001): Add a test that counts orphans.',
  ])
})

test('an entry with no body is quoted from the rule in its artifacts that applies', async () => {
  const access = await newProject({
    'knowledge/rules/metadata.json': '{"title": "House rules", "summary": "Rules of the shop."}',
    'knowledge/rules/artifacts/rules.md':
      '## Rule 1: Tax\n\nRound the tax of an invoice once.\n\n## Rule 2: Hooks\n\nRetry a webhook with its old key.',
  })
  const { context } = await openContext(access, draftSubject('A webhook is lost'))
  const adjustments = { pinned: ['entry:K001'], excluded: [] }
  const { json } = await buildBrief({ ...context, adjustments })
  expect(json.patterns_found).toMatchObject([{ summary: 'Retry a webhook with its old key.' }])
})

test('a similar issue says how it ended', async () => {
  const { access, open } = await contextWith('sure')
  const key = await createIssue(access, {
    title: TITLE,
    body: '',
    status: 'completed',
    type: 'bug',
    labels: [],
  })
  const resolution = 'Not needed, as the supervisor runs on Linux only'
  await db().issue.updateMany({ where: { projectId: access.project.id }, data: { resolution } })
  const { markdown, json } = await buildBrief({
    ...(await open()),
    adjustments: { pinned: [`issue:${key}`], excluded: [] },
  })
  expect(markdown).toContain(`(completed). Not done: “${resolution}.”`)
  expect(json.similar_tracks).toMatchObject([{ ending: { outcome: 'declined' } }])
  expect(json.recommendations.at(-1)).toMatch(/closed without a change/)
})

test('an open issue is called open once', async () => {
  const { access, open } = await contextWith('sure')
  const issue = { title: TITLE, body: '', status: 'open', type: 'bug', labels: [] }
  const key = await createIssue(access, issue)
  const adjustments = { pinned: [`issue:${key}`], excluded: [] }
  expect((await buildBrief({ ...(await open()), adjustments })).markdown).toContain('(open)\n')
})

test.each([
  ['parent', /is the parent of this issue/],
  ['duplicate', /was closed as a duplicate of this issue/],
])('a brief says that a similar issue is its own issue’s %s', async (link, words) => {
  const { access, open } = await contextWith('sure')
  const issue = { title: TITLE, body: '', status: 'closed', type: 'bug', labels: [] }
  const key = await createIssue(access, issue)
  const data = { duplicateOf: link === 'duplicate' ? 'SHOP-9' : null }
  await db().issue.updateMany({ where: { projectId: access.project.id }, data })
  const context = await open()
  const subject = { ...context.subject, key: 'SHOP-9', parentKey: link === 'parent' ? key : null }
  const adjustments = { pinned: [`issue:${key}`], excluded: [] }
  const { json } = await buildBrief({ ...context, subject, adjustments })
  expect(json.recommendations.at(-1)).toMatch(words)
})
