import fc from 'fast-check'
import { expect, test } from 'vitest'
import { isAppError } from '@/lib/core/app-error'
import { sum } from '@/lib/core/lists'
import type { Entry } from '@/lib/db/records/entry'
import { archiveEntries } from '@/lib/knowledge/entries/archive-entries'
import { asTarget } from '@/lib/knowledge/entries/find-entry'
import { listWholeEntries } from '@/lib/knowledge/library/list-entries'
import { listRevisions } from '@/lib/knowledge/library/list-revisions'
import { restoreEntries } from '@/lib/knowledge/library/restore-entries'
import { undoMerge } from '@/lib/knowledge/merging/undo-merge'
import { giveFeedback } from '@/lib/knowledge/trust/give-feedback'
import { readLedger } from '@/lib/knowledge/trust/ledger'
import { reportObserved } from '@/lib/knowledge/trust/report-observed'
import { verifyEntry } from '@/lib/knowledge/trust/verify-entry'
import { VERDICTS } from '@/lib/model/confidence'
import { pickContent } from '@/lib/model/entry'
import {
  addEntry,
  contentOf,
  editEntry,
  merge,
  newProject,
  preview,
  servedFor,
  type FullAccess,
} from '@/lib/testing/projects'
import { approveProposal } from './approve-proposal'
import { propose } from './propose'
import { listProposals } from './read-proposals'

const TOPIC = 'Stripe webhook signature'

/** Every text is a unique word, so it can be followed wherever it goes. */
class World {
  readonly written: string[] = []
  /** The proposed words that nobody has approved, by proposal. */
  readonly unapproved = new Map<string, string>()
  readonly mergeIds: string[] = []
  private count = 0

  constructor(readonly access: FullAccess) {}

  async write(store: (word: string) => Promise<unknown>) {
    const word = `word${(this.count += 1)}x`
    const result = await store(word)
    this.written.push(word)
    if (typeof result === 'string') this.unapproved.set(result, word)
  }
}

type Step = (world: World, entry: Entry, other: Entry, choice: number) => Promise<unknown>
const adding = (entry: Entry, word: string) => ({
  ...pickContent(entry),
  guidance: `${word} ${entry.guidance}`,
})

const STEPS: Record<string, Step> = {
  edit: (world, entry) =>
    world.write((word) => editEntry(world.access, entry, adding(entry, word))),
  merge: async (world, entry, other) =>
    world.mergeIds.push((await merge(world.access, entry.key, other.key)).mergeId),
  undo: ({ access, mergeIds }, _entry, _other, choice) =>
    undoMerge(access, mergeIds[choice % mergeIds.length] ?? crypto.randomUUID()),
  archive: ({ access }, entry) =>
    archiveEntries(access, { targets: [asTarget(entry)], reason: '' }),
  restore: ({ access }, entry) => restoreEntries(access, { targets: [asTarget(entry)] }),
  feedback: ({ access }, entry, _other, choice) =>
    giveFeedback(access, {
      key: entry.key,
      verdict: VERDICTS[choice % 3]!,
      comparison: `c${choice % 2}`,
    }),
  report: ({ access }, entry) => reportObserved(access, { key: entry.key, reason: 'Doubt' }),
  verify: ({ access }, entry) => verifyEntry(access, asTarget(entry)),
  proposeNew: (world) =>
    world.write((word) =>
      propose(world.access, {
        action: 'create',
        content: contentOf({ title: TOPIC, guidance: word }),
        reason: '',
      }),
    ),
  proposeEdit: (world, entry) =>
    world.write((word) =>
      propose(world.access, {
        action: 'update',
        targets: [asTarget(entry)],
        content: adding(entry, word),
        reason: '',
      }),
    ),
  async approve({ access, unapproved }, _entry, _other, choice) {
    const waiting = await listProposals(access, 'waiting')
    const key = waiting[choice % waiting.length]?.key ?? 'P999'
    await approveProposal(access, { key })
    unapproved.delete(key)
  },
}

async function checkWhatIsServed({ access, unapproved }: World, entries: Entry[]) {
  const servable = entries
    .filter(({ status, validity }) => status === 'active' && validity === 'valid')
    .map(({ key }) => key)
  const brief = await preview(access, 'brief', '1')
  const inBrief = brief.groups.flatMap(({ hits }) => hits.map(({ key }) => key))
  expect(servable).toEqual(
    expect.arrayContaining([...inBrief, ...(await servedFor(access, TOPIC))]),
  )
  expect(inBrief).toHaveLength(Math.min(servable.length, 3))
  for (const word of unapproved.values())
    expect(JSON.stringify([entries, brief])).not.toContain(word)
}

async function checkHistory({ access, written }: World, entries: Entry[]) {
  const everywhere = JSON.stringify([
    entries,
    (await listProposals(access, 'waiting')).map(({ draft }) => draft),
  ])
  // Stronger than being somewhere in the history: every word is in an entry or waits in Review.
  for (const word of written) expect(everywhere).toContain(word)

  for (const entry of entries) {
    const ledger = await readLedger(access, entry.key)
    expect(ledger.map(({ before }) => before)).toEqual([
      null,
      ...ledger.slice(0, -1).map(({ after }) => after),
    ])
    expect([ledger.at(-1)?.after, sum(ledger.map(({ usesAdded }) => usesAdded))]).toEqual([
      entry.confidence,
      entry.timesApplied,
    ])
    const revisions = await listRevisions(access, entry.key)
    expect(revisions).toHaveLength(entry.version)
    expect(revisions[0]?.snapshot).toMatchObject({ ...pickContent(entry), status: entry.status })
  }
}

test('in any order of curation, the ledger replays, no text is lost, and only what may be is served', async () => {
  const name = fc.constantFrom(...Object.keys(STEPS), 'merge', 'undo', 'feedback', 'approve')
  const steps = fc.array(fc.tuple(name, fc.nat(11), fc.nat(11), fc.nat(11)), {
    minLength: 15,
    maxLength: 25,
  })
  const succeeded = new Set<string>()

  await fc.assert(
    fc.asyncProperty(steps, async (sequence) => {
      const world = new World(await newProject({ 'issues.jsonl': [{ id: '1', title: TOPIC }] }))
      for (const confidence of [30, 50, 90, 100])
        await world.write((word) =>
          addEntry(world.access, { title: TOPIC, guidance: word, confidence }),
        )
      let entries = await listWholeEntries(world.access, 'all')

      for (const [step, first, second, choice] of sequence) {
        try {
          await STEPS[step]!(
            world,
            entries[first % entries.length]!,
            entries[second % entries.length]!,
            choice,
          )
          succeeded.add(step)
        } catch (error) {
          if (!isAppError(error)) throw error
        }
        entries = await listWholeEntries(world.access, 'all')
        await checkWhatIsServed(world, entries)
      }
      await checkHistory(world, entries)
    }),
    { seed: 7, numRuns: 12, endOnFailure: true },
  )
  expect([...succeeded].sort()).toEqual(Object.keys(STEPS).sort())
})
