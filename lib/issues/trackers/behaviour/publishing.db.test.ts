import { describe, expect, test } from 'vitest'
import { getIssue } from '@/lib/issues/get-issue'
import { revertPublication } from '@/lib/outputs/publishing/revert-publication'
import { preview, publish } from '@/lib/testing/projects'
import { connect, disconnect, endPauses, projectOn, PROVIDERS, sync } from '@/lib/testing/trackers'

const DESCRIPTION = 'Exporting a large catalogue to CSV times out.'

/** An open issue, and a closed one that is much like it. */
async function withIssue(provider: string) {
  const { access, tracker } = await projectOn(provider)
  const addAlike = (ending: string) =>
    tracker.addIssue(`CSV export of the catalogue times out ${ending}`, { isClosed: true })
  addAlike('for large shops')
  const issue = tracker.addIssue('Catalogue export to CSV times out', { body: DESCRIPTION })
  await sync(access)
  const shown = () => preview(access, 'related', issue.key)

  return {
    access,
    tracker,
    issue,
    shown,
    texts: () => tracker.commentsOn(issue).map(({ text }) => text),
    published: async () => (await shown()).published,
    publishReport: (options = {}) =>
      endPauses(access).then(() => publish(access, 'related', issue.key, options)),
    revert: (id: string) => endPauses(access).then(() => revertPublication(access, id)),
    async changeReport() {
      addAlike('at night')
      await sync(access)
    },
    /** The next write is carried out, and Cairn hears neither that nor what it then asks. */
    loseAllAnswers() {
      let hasWritten = false
      tracker.failNext('lost answer', ({ isWrite }) => (hasWritten = isWrite))
      tracker.failNext('lost request', () => hasWritten)
    },
  }
}

const holding = (words: string) => [expect.stringContaining(words)]

describe.each(PROVIDERS)('%s', (provider) => {
  test('one comment is made, updated in place, and taken back', async () => {
    const { access, tracker, issue, shown, texts, publishReport, changeReport, revert } =
      await withIssue(provider)
    const { change, tracker: place } = await shown()
    expect(change!.after).toContain('for large shops')
    expect(place).toMatchObject({ isPublic: false, audience: expect.stringMatching(/\w/) })
    const first = await publishReport()
    const [made] = tracker.commentsOn(issue)
    expect(texts()).toEqual(holding('for large shops'))

    await sync(access)
    expect((await getIssue(access, issue.key)).comments).toEqual([])
    expect((await shown()).change).toBeNull()

    await changeReport()
    const second = await publishReport()
    expect(tracker.commentsOn(issue)).toEqual([{ id: made!.id, text: holding('at night')[0] }])

    await revert(second)
    await sync(access)
    expect(tracker.commentsOn(issue)).toEqual([made])
    await revert(first)
    expect(texts()).toEqual([])
    await publishReport()
    expect(texts()).toEqual(holding('at night'))
    await sync(access)
    expect(await getIssue(access, issue.key)).toMatchObject({ body: DESCRIPTION, state: 'open' })
  })

  test('a person’s edit of the comment is replaced only when that is asked for', async () => {
    const { tracker, issue, texts, publishReport, changeReport, revert } = await withIssue(provider)
    const publication = await publishReport()
    await changeReport()
    tracker.appendToComment(tracker.commentsOn(issue)[0]!.id, 'Also see the wiki.')

    await expect(publishReport()).rejects.toThrow('Someone changed the comment')
    await expect(publishReport()).rejects.toThrow('Someone has edited')
    await expect(revert(publication)).rejects.toThrow('left as it is')
    expect(texts()).toEqual(holding('wiki'))
    await publishReport({ overwrite: true })
    expect(texts()).toEqual([expect.not.stringContaining('wiki')])
  })

  test('a person’s copy of the text is not taken for Cairn’s, and two at once make one comment', async () => {
    const { access, tracker, issue, shown, texts } = await withIssue(provider)
    tracker.addComment(issue, (await shown()).change!.after)
    const [pasted] = texts()

    await Promise.allSettled([1, 2].map(() => publish(access, 'related', issue.key)))
    expect(texts()).toEqual([pasted, ...holding('for large shops')])
  })

  test('a failure says why and records nothing, and a lost answer writes once', async () => {
    const { tracker, texts, published, publishReport } = await withIssue(provider)
    const failures = [
      ['refusal', 'Issue is locked'],
      ['error', 'safe to try again'],
      ['limit', 'limiting requests'],
      ['lost request', 'safe to try again'],
    ] as const
    for (const [mishap, reason] of failures) {
      tracker.failNext(mishap, ({ isWrite }) => isWrite)
      await expect(publishReport()).rejects.toThrow(reason)
    }
    expect([texts(), await published()]).toEqual([[], null])

    tracker.failNext('lost answer', ({ isWrite }) => isWrite)
    const id = await publishReport()
    expect(texts()).toHaveLength(1)
    expect(await published()).toMatchObject({ id })
  })

  test.each(['at once', 'after a sync'])(
    'a write that Cairn could not even look for is found by a retry %s',
    async (when) => {
      const { access, tracker, texts, publishReport, changeReport, revert, loseAllAnswers } =
        await withIssue(provider)
      async function retried<Result>(write: () => Promise<Result>) {
        loseAllAnswers()
        await expect(write()).rejects.toThrow('safe to try again')
        if (when === 'after a sync') await sync(access)
        const { writes } = tracker.counts()
        const result = await write()
        expect(tracker.counts().writes).toBe(writes)
        return result
      }

      const first = await retried(publishReport)
      await changeReport()
      const second = await retried(publishReport)
      expect(texts()).toEqual(holding('at night'))
      await retried(() => revert(second))
      expect(texts()).toEqual([expect.not.stringContaining('at night')])
      await retried(() => revert(first))
      expect(texts()).toEqual([])
    },
  )

  test('a comment that a person deleted is no longer published, and can be made again', async () => {
    const { access, tracker, issue, texts, published, publishReport, changeReport } =
      await withIssue(provider)
    const deleteIt = () => tracker.deleteComment(tracker.commentsOn(issue)[0]!.id)
    await publishReport()
    deleteIt()
    await sync(access)
    expect(await published()).toBeNull()

    await publishReport()
    await changeReport()
    deleteIt()
    await expect(publishReport()).rejects.toThrow('Someone changed')
    expect(await published()).toBeNull()
    await publishReport()
    expect(texts()).toHaveLength(1)
  })

  test('the comment is Cairn’s again after reconnecting, and follows no issue that has moved', async () => {
    const { access, tracker, issue, texts, published, publishReport, changeReport, revert } =
      await withIssue(provider)
    const id = await publishReport()
    await disconnect(access)
    await connect(access, tracker)
    await changeReport()
    expect(await published()).toMatchObject({ id, isOnlyInCairn: false })
    const second = await publishReport()
    expect(texts()).toEqual(holding('at night'))

    tracker.moveIssue(issue)
    const { writes } = tracker.counts()
    await expect(revert(second)).rejects.toMatchObject({ code: 'gone' })
    expect(tracker.counts().writes).toBe(writes)
  })

  test('the description is offered only where it can take a section', async () => {
    const { access, issue, shown } = await withIssue(provider)
    const inDescription = preview(access, 'related', issue.key, { destination: 'description' })
    const outcome = await inDescription.then(({ change }) => change!.after, String)
    const { tracker, change } = await shown()

    expect(outcome).toContain(tracker!.takesSections ? DESCRIPTION : 'only as a comment')
    expect(change!.after.includes('<!--')).toBe(tracker!.takesSections)
  })
})
