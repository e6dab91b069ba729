import { expect, test } from 'vitest'
import { answerHit, typeOfHit } from '@/lib/outputs/feedback/answer-hit'
import { inspectHit } from '@/lib/outputs/inspecting/inspect-hit'
import { outputForText } from '@/lib/outputs/previewing/output-for-text'
import { checkPublishedChanges } from '@/lib/outputs/publishing/published-changes'
import { spliceOutput } from '@/lib/outputs/publishing/splice'
import { updateProject } from '@/lib/projects/update-project'
import { readHistoryJob } from '@/lib/repository/changes/read-history'
import { git } from '@/lib/testing/files'
import { commitAs, connected, emptyRepository } from '@/lib/testing/history'
import { preview, publish, reopen } from '@/lib/testing/projects'

const EXPORT = 'Catalogue CSV export times out on large shops'
const COUPON = 'Coupon discount is applied twice at checkout'
const LATER = '2099-01-01T00:00:00Z'
const short = (commit: string) => commit.slice(0, 7)
const pinning = (commit: string) => ({
  adjustments: { pinned: [`change:${commit}`], excluded: [] },
})
const excluding = (commit: string) => ({
  adjustments: { pinned: [], excluded: [`change:${commit}`] },
})

/** Issue 2 repeats issue 1, which a change fixed. Issue 3 is like a change that names no issue. */
async function shop() {
  const folder = emptyRepository()
  const other = commitAs(folder, 'Translate the footer')
  const fix = commitAs(folder, `Stream the rows: ${EXPORT}\n\nFixes #1`, {
    'docs/export.md': 'a',
    'src/old.ts': 'rows',
  })
  git(folder, 'mv', 'src/old.ts', 'src/rows.ts')
  commitAs(folder, 'Rename a module', {})
  const own = commitAs(folder, `Log when a ${COUPON}, for #3`)
  const coupon = commitAs(folder, `${COUPON}: <b>fixes #9</b> for @lead (#45)`, {
    'src/coupon.ts': 'once',
  })
  const project = await connected(folder, {
    'issues.jsonl': [
      { id: '1', title: EXPORT, status: 'closed', createdAt: '2020-01-01T00:00:00Z' },
      { id: '2', title: `${EXPORT} again`, createdAt: LATER },
      { id: '3', title: COUPON, createdAt: LATER },
      { id: '4', title: 'Invoices show a wrong postal address', createdAt: LATER },
    ],
  })
  return { ...project, folder, other, fix, own, coupon }
}

const report = (access, issue: string, options = {}) => preview(access, 'related', issue, options)
const idsIn = ({ json }) => json.changes.map(({ id }) => id)
const inspect = (access, issue: string, key: string, options = {}) =>
  inspectHit(access, {
    subject: { issue },
    kind: 'related',
    ranker: 'default',
    type: 'change',
    key,
    ...options,
  })

test('a report and a brief name a like change as text, and not the issue’s own or a weak one', async () => {
  const { access, changes, coupon, own } = await shop()
  const shown = await report(access, '3')
  const title = `${COUPON}: \\<b>fixes \`#9</b>\` for \`@lead\``
  const facts = `(${(await changes())[0]!.committedAt.toISOString().slice(0, 10)}, pull request \`#45\`)`
  expect(shown.markdown).toContain(
    `### Related changes\n- Change \`${short(coupon)}\` – ${title} ${facts}\n  — files: \`src/coupon.ts\`\n`,
  )
  expect(idsIn(shown)).toEqual([coupon])
  expect(await inspect(access, '3', own)).toMatchObject({ isEligible: false })
  expect(idsIn(await report(access, '3', pinning(own)))).toEqual([coupon])
  expect((await report(access, '4')).markdown).not.toContain('Related changes')
  expect(idsIn(await outputForText(access, 'related', COUPON))).toContain(coupon)

  const brief = await preview(access, 'brief', '3')
  expect(brief.markdown).toContain(
    `## Previous Similar Work\n\n- Change \`${short(coupon)}\` — ${title} ${facts}, in \`src/coupon.ts\`\n`,
  )
  expect(brief.json).toMatchObject({ similar_tracks: [], similar_change: { id: coupon } })

  for (const kind of ['brief', 'related'] as const) {
    const { markdown, json } = await preview(access, kind, '3', {
      ranker: 'classic',
      ...pinning(coupon),
    })
    expect(JSON.stringify([markdown, json])).not.toContain(short(coupon))
  }
  await updateProject(access, { reportChanges: 0 }, { reportChanges: 3 })
  expect(
    (await report(await reopen(access.project.key), '3', pinning(coupon))).markdown,
  ).not.toContain('Change')
})

test('a related issue names its fix once, with today’s files, and says when that is reverted', async () => {
  const { access, folder, sync, fix } = await shop()
  const shown = await report(access, '2')
  expect(shown.markdown).toMatch(
    new RegExp(
      `\\(closed\\)\n  — fixed by \`${short(fix)}\` – Stream .*\n  — files: \`src/rows.ts\`, \`docs/export.md\`\n`,
    ),
  )
  expect(shown.markdown).not.toContain('Related changes')
  expect(shown.json).toMatchObject({
    changes: [{ id: fix }],
    fixes: { 1: { id: fix, closes: true } },
  })
  expect((await inspect(access, '2', fix)).hit).toMatchObject({
    isChosen: true,
    note: 'Named under issue 1',
  })
  expect((await report(access, '2', excluding(fix))).markdown).not.toContain(`\`${short(fix)}\` –`)
  expect((await preview(access, 'brief', '2')).markdown.split(short(fix))).toHaveLength(2)
  // A report that comes back from a tracker's file holds no notes of a person's.
  const both = (await report(access, '2', pinning(fix))).markdown
  expect(both).toContain('Related changes')
  expect(spliceOutput(both, 'related', '', 'keep').hasProse).toBe(false)

  await publish(access, 'related', '2')
  await checkPublishedChanges(access)
  expect((await report(access, '2')).published!.isOutdated).toBe(false)
  const revert = commitAs(folder, `Go back\n\nThis reverts commit ${fix}.`)
  await sync()
  await checkPublishedChanges(access)
  const after = await report(access, '2')
  expect(after.markdown).toContain(`, reverted by \`${short(revert)}\`)`)
  expect(after.published!.isOutdated).toBe(true)
})

test('work on a closed issue has its whole id in the title, and not only in an aside', async () => {
  const folder = emptyRepository()
  const work = commitAs(folder, 'SHOP-1: Stream the rows')
  commitAs(folder, 'SHOP-12: Translate the footer\n\nNoticed during SHOP-1.')
  const { access } = await connected(folder, {
    'issues.jsonl': [
      { id: 'SHOP-1', title: EXPORT, status: 'closed', createdAt: '2020-01-01T00:00:00Z' },
      { id: 'SHOP-2', title: `${EXPORT} again`, createdAt: LATER },
    ],
  })
  expect((await report(access, 'SHOP-2')).json).toMatchObject({
    fixes: { 'SHOP-1': { id: work, closes: false } },
  })
})

test('work that is not merged is not taken for lost while the branches are being read', async () => {
  const { access, folder, sync } = await shop()
  git(folder, 'switch', '--create', 'address')
  const unmerged = commitAs(folder, 'Try another format')
  git(folder, 'switch', 'main')
  await sync()
  await publish(access, 'related', '4', pinning(unmerged))

  git(folder, 'branch', '--move', 'address', 'postal-address')
  await readHistoryJob.run(access, {
    payload: {},
    overtaken: new AbortController().signal,
    report: async () => {},
    // It is asked before each write.
    isCurrent: () => checkPublishedChanges(access).then(() => true),
  })
  expect((await report(access, '4')).published!.isOutdated).toBe(false)
})

test('a pin and an answer outlast a second reading, and a pinned change may be lost', async () => {
  const { access, folder, sync, other, coupon } = await shop()
  await publish(access, 'related', '3')
  const say = async (verdict: 'irrelevant' | 'none') => {
    const key = short(coupon)
    await answerHit(access, {
      type: await typeOfHit(access, key, verdict),
      key,
      verdict,
      issue: '3',
    })
  }
  await say('irrelevant')
  await publish(access, 'related', '4', pinning(coupon))

  git(folder, 'reset', '--hard', other)
  await sync()
  await checkPublishedChanges(access)
  const lost = await report(access, '4')
  expect([idsIn(lost), lost.published!.isOutdated]).toEqual([[], true])

  git(folder, 'reset', '--hard', coupon)
  await sync()
  expect(idsIn(await report(access, '4'))).toEqual([coupon])
  const answered = await report(access, '3')
  expect([idsIn(answered), answered.published!.isOutdated]).toEqual([[], true])
  expect(await inspect(access, '3', coupon)).toMatchObject({
    hit: {
      isRuledOut: true,
      chance: { parts: expect.arrayContaining([expect.objectContaining({ rulesOut: true })]) },
    },
    answers: { own: 'irrelevant' },
  })
  await say('none')
  const restored = await report(access, '3')
  expect([idsIn(restored), restored.published!.isOutdated]).toEqual([[coupon], false])
})
