'use server'

import { z } from 'zod'
import { requestUpdate } from '@/lib/knowledge/drift/request-update'
import { entryTargetSchema } from '@/lib/knowledge/entries/entry-schemas'
import { asTarget } from '@/lib/knowledge/entries/find-entry'
import { judgeDuplicate } from '@/lib/knowledge/merging/duplicates'
import { duplicateVerdictSchema } from '@/lib/knowledge/merging/merge-schemas'
import { approveProposal, approveProposals } from '@/lib/knowledge/review/approve-proposal'
import { commentOnProposal } from '@/lib/knowledge/review/comment-on-proposal'
import { inBulk } from '@/lib/knowledge/review/in-bulk'
import { propose } from '@/lib/knowledge/review/propose'
import { rejectProposal } from '@/lib/knowledge/review/reject-proposal'
import { reopenProposal } from '@/lib/knowledge/review/reopen-proposal'
import {
  approveSchema,
  bulkSchema,
  commentSchema,
  proposeSchema,
  rejectSchema,
  snoozeSchema,
} from '@/lib/knowledge/review/review-schemas'
import { snoozeProposal } from '@/lib/knowledge/review/snooze-proposal'
import { withdrawProposal } from '@/lib/knowledge/review/withdraw-proposal'
import { verifySchema } from '@/lib/knowledge/trust/trust-schemas'
import { verifyEntry } from '@/lib/knowledge/trust/verify-entry'
import { projectAction } from '@/lib/web/actions'
import { decideVerdictSchema } from '@/lib/workflows/agents/agent-schemas'
import { decideVerdict } from '@/lib/workflows/agents/agent-verdicts'
import { checkProject } from '@/lib/workflows/repository/check-project'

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

export const requestUpdateAction = projectAction('entry.verify', entryTargetSchema, requestUpdate)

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
