'use server'

import { z } from 'zod'
import { decideVerdictSchema } from '@/lib/agents/agent-schemas'
import { decideVerdict } from '@/lib/agents/agent-verdicts'
import { asTarget } from '@/lib/entries/stored-entry'
import { judgeDuplicate } from '@/lib/merging/duplicates'
import { duplicateVerdictSchema } from '@/lib/merging/merge-schemas'
import { approveProposal, approveProposals } from '@/lib/review/approve-proposal'
import { commentOnProposal } from '@/lib/review/comment-on-proposal'
import { inBulk } from '@/lib/review/in-bulk'
import { propose } from '@/lib/review/propose'
import { rejectProposal } from '@/lib/review/reject-proposal'
import { reopenProposal } from '@/lib/review/reopen-proposal'
import {
  approveSchema,
  bulkSchema,
  commentSchema,
  proposeSchema,
  rejectSchema,
  snoozeSchema,
} from '@/lib/review/review-schemas'
import { snoozeProposal } from '@/lib/review/snooze-proposal'
import { withdrawProposal } from '@/lib/review/withdraw-proposal'
import { checkProject } from '@/lib/trust/check-project'
import { verifySchema } from '@/lib/trust/trust-schemas'
import { verifyEntry } from '@/lib/trust/verify-entry'
import { projectAction } from '@/lib/web/actions'

export const proposeAction = projectAction(
  'entry.propose',
  z.object({ proposal: proposeSchema }),
  (access, { proposal }) => propose(access, proposal),
)

export const approveEditedAction = projectAction(
  'proposal.decide',
  approveSchema,
  async (access, input) => asTarget(await approveProposal(access, input)),
)

export const approveAction = projectAction('proposal.decide', bulkSchema, (access, { keys }) =>
  approveProposals(access, keys),
)

export const rejectAction = projectAction(
  'proposal.decide',
  rejectSchema,
  (access, { keys, reason }) => inBulk(keys, (key) => rejectProposal(access, key, reason)),
)

export const reopenAction = projectAction('proposal.decide', bulkSchema, (access, { keys }) =>
  inBulk(keys, (key) => reopenProposal(access, key)),
)

export const snoozeAction = projectAction(
  'proposal.decide',
  snoozeSchema,
  (access, { keys, days }) => inBulk(keys, (key) => snoozeProposal(access, key, days)),
)

export const withdrawAction = projectAction('entry.propose', bulkSchema, (access, { keys }) =>
  inBulk(keys, (key) => withdrawProposal(access, key)),
)

export const commentAction = projectAction('entry.propose', commentSchema, commentOnProposal)

export const verifyAction = projectAction('entry.verify', verifySchema, async (access, input) =>
  asTarget(await verifyEntry(access, input)),
)

export const decideVerdictAction = projectAction(
  'proposal.decide',
  decideVerdictSchema,
  decideVerdict,
)

export const checkNowAction = projectAction('entry.verify', z.object({}), checkProject)

export const judgeDuplicateAction = projectAction(
  'proposal.decide',
  duplicateVerdictSchema,
  judgeDuplicate,
)
