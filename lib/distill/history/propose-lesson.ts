import type { Access } from '@/lib/access/authorize'
import { redact } from '@/lib/core/secrets/redact'
import type { CitedCommit } from '@/lib/knowledge/proposals/proposal-model'
import {
  findRefusals,
  proposalHash,
  type NewProposal,
} from '@/lib/knowledge/proposals/write-proposals'
import { shortCommit } from '@/lib/model/change'
import type { DistillerName } from '@/lib/model/conversation'
import { checkFinding } from '../check-finding'
import { consultLibrary } from '../consult-library'
import { CONFIDENCE_BY_SUPPORT, type Finding } from '../distiller'
import { gistOf, saysNoMoreThan, type Gist } from '../gist'
import { shareFoundIn } from '../subject-terms'
import type { Candidate } from './find-candidates'
import type { ReadChange } from './stored-changes'

/** The share of a finding's terms that an entry on its subject has, if it says the same. */
const SAID_ALREADY = 0.65

export interface Learned {
  candidate: Candidate
  finding: Finding
  files: string[]
  distiller: DistillerName
}

/** The change's message, and then that of the earlier fix. A quote's turn is its place among them. */
export function messagesOf({ change, earlier }: Candidate): (ReadChange & { text: string })[] {
  return [change, ...(earlier ? [earlier] : [])].map((each) => ({
    ...each,
    text: `${each.title}\n\n${each.body}`.trim(),
  }))
}

/**
 * The proposal that a finding makes, or why it makes none. It only ever creates an entry: a commit
 * may be older than what the library says of its subject.
 */
export async function proposalOf(
  access: Access,
  { candidate, finding: given, files, distiller }: Learned,
  proposed: Gist[],
): Promise<NewProposal | 'refused' | 'known'> {
  const messages = messagesOf(candidate)
  const content = { ...given.content, files }
  const { finding, refusal } = checkFinding(redact({ ...given, content }), messages)
  if (refusal) return 'refused'
  const plan = await consultLibrary(access, finding)
  if ('refusal' in plan) return 'known'
  const { own, targets, opposed = [] } = plan.change
  const gist = gistOf(own.content)
  if (targets.some((entry) => shareFoundIn(gist.terms, gistOf(entry).terms) >= SAID_ALREADY))
    return 'known'

  const commits = messages.map(({ commit, title }, at): CitedCommit => ({
    commit,
    title,
    quotes: finding.quotes
      .filter(({ turn }) => turn === at + 1)
      .map(({ text, shows }) => ({ text, shows })),
  }))
  const proposal: NewProposal = {
    action: 'create',
    origin: distiller,
    targets: [],
    draft: {
      content: own.content,
      confidence: CONFIDENCE_BY_SUPPORT[finding.support],
      source: {
        derived: own.derived,
        learnedFrom: `Commit ${shortCommit(candidate.change.commit)}`,
      },
    },
    evidence: {
      text: describeEvidence(
        candidate,
        opposed.map(({ key }) => key),
      ),
      commits,
    },
  }
  const refusals = await findRefusals(access.project.id, [proposalHash(proposal)])
  return refusals.size > 0 || proposed.some((other) => saysNoMoreThan(gist, other))
    ? 'known'
    : proposal
}

function describeEvidence({ isRevert, earlier }: Candidate, opposed: string[]): string {
  const source = isRevert
    ? 'A change was reverted, and the commit says why.'
    : earlier
      ? 'This fault was fixed twice. The second fix gives its cause and its remedy.'
      : 'The commit that fixed this gives its cause and its remedy.'
  return opposed.length > 0
    ? `${source} It seems to say the opposite of ${opposed.join(' and ')}, which approving it leaves in place.`
    : source
}
