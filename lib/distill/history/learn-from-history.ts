import type { Access } from '@/lib/access/authorize'
import { AppError, messageOf } from '@/lib/core/app-error'
import { counted } from '@/lib/core/wording'
import { yieldingToRequests } from '@/lib/core/yield-to-requests'
import { db } from '@/lib/db/client'
import { defineJob, NO_PAYLOAD, type JobRun } from '@/lib/jobs/job'
import { insertProposal, type NewProposal } from '@/lib/knowledge/proposals/write-proposals'
import { DISTILLER_LABELS, type DistillerName } from '@/lib/model/conversation'
import { writeProject } from '@/lib/projects/write-project'
import { getHistoryStatus } from '@/lib/repository/changes/get-history-status'
import { listEarlierProposals } from '../earlier-proposals'
import { gistOf } from '../gist'
import { findCandidates, type Candidate } from './find-candidates'
import { proposalOf } from './propose-lesson'
import { readerFor } from './readers'
import { isMarked, markChanges } from './read-marks'
import { standingFiles } from './standing-files'
import { waitForHistory } from './wait-for-history'

/** As many as a reviewer reads with care in a sitting. */
const PROPOSALS_PER_RUN = 20
/** Each is a request, which costs money. */
const MODEL_READS_PER_RUN = 60

// Neither is tried again by itself, since a person is watching.
export const learnJob = defineJob({
  kind: 'learn',
  title: 'Learn from the history',
  lane: 'distilling',
  payload: NO_PAYLOAD,
  retries: 0,
  run: (access, run) => learn(access, run, 'built-in'),
})

export const learnWithModelJob = defineJob({
  kind: 'learn-with-model',
  title: 'Learn from the history with the language model',
  lane: 'models',
  payload: NO_PAYLOAD,
  retries: 0,
  run: (access, run) => learn(access, run, 'model'),
})

interface Harvest {
  proposals: { candidate: Candidate; proposal: NewProposal }[]
  /** Those that were read, and gave no proposal. */
  barren: Candidate[]
  /** How many findings the library or Review has already. */
  known: number
  hasMore: boolean
  tokens: number
  failure?: Error
}

async function learn(given: Access, run: JobRun, distiller: DistillerName): Promise<string> {
  const actor = { id: distiller, name: DISTILLER_LABELS[distiller], isAdmin: false }
  const access = { ...given, actor }
  await waitForHistory(access, run)
  const { changeCount } = await getHistoryStatus(access)
  const candidates = await findCandidates(access.project.id, distiller, async (read) => {
    run.overtaken.throwIfAborted()
    await run.report(
      `Looked through ${read.toLocaleString('en')} of ${counted(changeCount, 'change')}…`,
    )
  })
  const harvest = await gather(access, run, distiller, candidates)
  const count = await store(access, run, distiller, harvest)
  if (harvest.failure) {
    const kept = count > 0 ? ` Before that, it made ${counted(count, 'proposal')}.` : ''
    throw new AppError('unavailable', messageOf(harvest.failure) + kept)
  }
  return describeRun(count, changeCount, harvest)
}

async function gather(
  access: Access,
  run: JobRun,
  distiller: DistillerName,
  candidates: Candidate[],
): Promise<Harvest> {
  const harvest: Harvest = { proposals: [], barren: [], known: 0, hasMore: false, tokens: 0 }
  const { proposals, barren } = harvest
  const read = await readerFor(access, distiller, run.overtaken)
  const proposed = (await listEarlierProposals(access.project.id)).flatMap(({ gist }) => gist ?? [])
  for await (const candidate of yieldingToRequests(candidates)) {
    if (await isMarked(candidate.change, distiller)) continue
    const files = await standingFiles(candidate)
    if (!files) continue
    const readCount = proposals.length + barren.length
    const isSpent = distiller === 'model' && readCount === MODEL_READS_PER_RUN
    if (isSpent || proposals.length === PROPOSALS_PER_RUN) return { ...harvest, hasMore: true }
    // Nothing more is sent once the model has been changed or removed.
    if (!(await run.isCurrent())) break
    await run.report(`Read ${counted(readCount, 'likely change')}, and found ${proposals.length}…`)

    const { finding, tokens, failure } = await read(candidate)
    harvest.tokens += tokens
    if (failure) return { ...harvest, failure }
    const proposal =
      finding && (await proposalOf(access, { candidate, finding, files, distiller }, proposed))
    if (proposal && typeof proposal === 'object') {
      proposals.push({ candidate, proposal })
      proposed.push(gistOf(proposal.draft.content!))
    } else {
      barren.push(candidate)
      if (proposal === 'known') harvest.known += 1
    }
  }
  return harvest
}

/** In one write, so that a run which starts again does not propose twice as many. */
function store(
  access: Access,
  run: JobRun,
  distiller: DistillerName,
  { proposals, barren }: Harvest,
): Promise<number> {
  return writeProject(access, async (write) => {
    if (!(await run.isCurrent())) return 0
    let count = 0
    for (const { candidate, proposal } of proposals) {
      const { change, earlier } = candidate
      // The history may have been rewritten or disconnected since.
      if ((await db().change.count({ where: { id: change.id } })) === 0) continue
      await insertProposal(write, proposal)
      await markChanges(earlier ? [change, earlier] : [change], 'proposed')
      count += 1
    }
    const unrewarding = distiller === 'model' ? barren.map(({ change }) => change) : []
    await markChanges(unrewarding, 'read-by-model')
    if (count > 0) write.emit({ type: 'history.distilled', proposals: count })
    return count
  })
}

function describeRun(count: number, changeCount: number, harvest: Harvest): string {
  const { known, hasMore, tokens } = harvest
  const changes = counted(changeCount, 'change')
  const made = `Proposed ${counted(count, 'entry', 'entries')} for review, from ${changes}.`
  const sentences = [
    count > 0 && made,
    count > 0 && !hasMore && 'Nothing more is left to learn.',
    count === 0 &&
      (hasMore
        ? 'Found nothing new.'
        : `Nothing is left to learn from ${changes}: no other message explains a fault or a revert well enough.`),
    hasMore && 'Another run goes on with the next best.',
    known > 0 && `Passed over ${counted(known, 'finding')} that the library or Review has already.`,
    tokens > 0 && `${counted(tokens, 'token')} used.`,
  ]
  return sentences.filter(Boolean).join(' ')
}
