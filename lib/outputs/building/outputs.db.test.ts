import { countTokens } from 'gpt-tokenizer/encoding/o200k_base'
import { describe, expect, test } from 'vitest'
import { db } from '@/lib/db/client'
import { OUTPUT_KINDS } from '@/lib/model/output-kinds'
import { RANKERS } from '@/lib/model/project-settings'
import { updateProject } from '@/lib/projects/update-project'
import { caseFolder } from '@/lib/testing/files'
import { addEntry, newProject, preview, reopen } from '@/lib/testing/projects'

const keysOf = (hits: { key: string }[] = []) => hits.map(({ key }) => key)

describe('the prior-art case', () => {
  test('classic counts keywords, and files twice', async () => {
    const { json, plainText, markdown } = await preview(
      await newProject(caseFolder('prior-art')),
      'prior-art',
      '71',
      { ranker: 'classic' },
    )
    const finding = (topic: string, score: number, message: string) => ({
      severity: 'info',
      category: 'PRIOR ART',
      topic,
      score,
      message: `Related past work: ${message}`,
    })
    expect(json).toEqual({
      info: [
        finding('K001', 5, '"Serialise token refresh across tabs" (K001) from Issue #43'),
        finding('K002', 1, '"Cache the key set in middleware" (K002) from Issue #56'),
        finding('K005', 1, '"Logout must clear the service worker cache" (K005)'),
      ],
    })
    expect(plainText).toMatch(
      /^Knowledge context found:\n- "Serialise token refresh across tabs" \(K001\) from Issue #43 - 5 matches\n/,
    )
    expect(markdown).toMatch(/^### Info\n- \*\*\[PRIOR ART\]\*\*: Related past work: "Serialise/)
  })

  test('the default ranker puts K001 first, and the archived and the unrelated are never served', async () => {
    const { groups, json, leftOut } = await preview(
      await newProject(caseFolder('prior-art')),
      'prior-art',
      '71',
    )
    expect(groups[0]?.hits[0]?.key).toBe('K001')
    expect(JSON.stringify(json)).not.toMatch(/K003|K004/)
    expect(keysOf(leftOut)).not.toContain('K003')
  })

  test.each(RANKERS)(
    'an unrelated issue gets the empty forms from the %s ranker',
    async (ranker) => {
      const access = await newProject(caseFolder('prior-art'))
      const [brief, related, priorArt] = await Promise.all(
        OUTPUT_KINDS.map((kind) => preview(access, kind, '72', { ranker })),
      )
      expect(priorArt).toMatchObject({ markdown: '', json: { info: [] }, change: null })
      expect(related?.json).toMatchObject({ found: false, addedIds: [], reportInserted: false })
      expect(brief?.json).toMatchObject({
        patterns_found: [],
        errors_to_watch: [],
        similar_tracks: [],
        recommendations: ['No prior patterns found. Document solutions discovered in this track.'],
      })
    },
  )
})

test.each(RANKERS)('the conductor-documented case, by the %s ranker', async (ranker) => {
  const access = await newProject(caseFolder('conductor-documented'))
  const { json, markdown } = await preview(access, 'brief', 'refunds_20260601', { ranker })
  expect(json).toMatchObject({
    patterns_found: [
      {
        name: 'Idempotent webhook handlers',
        category: 'Integration',
        code_snippet: expect.stringContaining('db.event.create'),
      },
    ],
    errors_to_watch: [{ id: 'err-001', prevention: 'Verify the signature against the raw body.' }],
    similar_tracks: [{ track_id: 'payments_20260110' }],
    recommendations: [
      // The classic ranker is sure of K001, and has nothing to add to its quote.
      ...(ranker === 'default' ? [expect.stringContaining('K001')] : []),
      expect.stringContaining('K003'),
      expect.stringContaining('payments_20260110'),
    ],
  })
  expect(JSON.stringify(json)).not.toContain('Keep filters in the URL')
  expect(markdown).toContain('conductor/tracks/payments_20260110/plan.md')
  expect(markdown.match(/^#+ .*/gm)).toEqual([
    '# Knowledge Brief for refunds_20260601',
    '## Relevant Patterns (Apply These)',
    '## Known Errors (Avoid These)',
    '## Previous Similar Work',
    '## Recommendations',
  ])
  expect(markdown.includes('(2/3 keywords matched)')).toBe(ranker === 'classic')

  const earlier = await preview(access, 'brief', 'payments_20260110', { ranker })
  expect(earlier.json).toMatchObject({ similar_tracks: [] })
})

test.each([500, 300, 150])(
  'a brief fits %i tokens, loses its weakest first, and names what it left out',
  async (briefTokens) => {
    const project = await newProject({
      'issues.jsonl': [{ id: '1', title: 'Stripe webhook signature rejected' }],
    })
    for (const kind of ['pattern', 'error'] as const) {
      for (let padding = 1; padding <= 4; padding += 1) {
        const guidance = `<|endoftext|> ${'验证用户身份之前必须先刷新令牌'.repeat(padding * 4)}`
        await addEntry(project, {
          kind,
          title: `Stripe webhook signature ${kind} ${padding}`,
          guidance,
        })
      }
    }
    await updateProject(project, { briefTokens })
    const { markdown, json, groups, leftOut } = await preview(
      await reopen(project.project.key),
      'brief',
      '1',
    )

    const tokens = countTokens(markdown, { disallowedSpecial: new Set() })
    expect(tokens).toBeLessThanOrEqual(briefTokens)
    const kept = groups.flatMap(({ hits }) => hits)
    expect(json).toMatchObject({
      tokens,
      omitted: expect.arrayContaining(
        leftOut.map(({ key, note }) => expect.objectContaining({ id: key, reason: note })),
      ),
    })
    expect(kept.length + leftOut.length).toBe(8)
    const scores = (hits: typeof kept) => hits.map(({ explanation }) => explanation.score)
    expect(Math.min(...scores(kept))).toBeGreaterThanOrEqual(Math.max(...scores(leftOut)))
  },
)

test('linked issues take no slot by default, later issues count, and an issue is never related to itself', async () => {
  const issue = (id: string, fields: object = {}) => ({
    id,
    title: 'Catalogue export times out',
    createdAt: '2026-01-01',
    ...fields,
  })
  const access = await newProject({
    'issues.jsonl': [
      issue('me', { parent: 'epic', dependencies: ['needed'] }),
      issue('epic', { title: 'Nothing alike' }),
      issue('sibling', { parent: 'epic' }),
      issue('child', { parent: 'me' }),
      issue('needed'),
      issue('later', { createdAt: '2026-02-01' }),
      issue('deleted', { status: 'deleted' }),
    ],
  })
  const { json, alreadyLinked } = await preview(access, 'related', 'me')
  expect(json).toMatchObject({ addedIds: ['later'] })
  expect(keysOf(alreadyLinked).sort()).toEqual(['child', 'epic', 'needed', 'sibling'])
  expect((await preview(access, 'related', 'me', { ranker: 'classic' })).json).toMatchObject({
    addedIds: ['child', 'later', 'needed'],
  })
})

test('previewing changes nothing', async () => {
  const access = await newProject(caseFolder('prior-art'))
  const state = () =>
    db().project.findUnique({
      where: { id: access.project.id },
      include: { entries: true, issues: true },
    })
  const before = await state()
  for (const kind of OUTPUT_KINDS) await preview(access, kind, '71')
  expect(await state()).toEqual(before)
})
