'use server'

import { z } from 'zod'
import { addIssueThread } from '@/lib/distill/add-conversation'
import {
  conversationKeySchema,
  distillerSchema,
  distillIssueSchema,
  retrySchema,
} from '@/lib/distill/distill-schemas'
import { requestLearning } from '@/lib/distill/history/request-learning'
import { cancelDistilling, retryDistilling } from '@/lib/distill/manage-conversation'
import { requestTidying } from '@/lib/distill/tidy-library'
import { projectAction } from '@/lib/web/actions'
import { purgeConversation } from '@/lib/workflows/purge/purge-conversation'

export const distillIssueAction = projectAction(
  'conversation.distill',
  distillIssueSchema,
  async (access, { issue, distiller }) =>
    (await addIssueThread(access, issue, distiller)).conversation.key,
)

export const cancelDistillingAction = projectAction(
  'conversation.distill',
  conversationKeySchema,
  (access, { key }) => cancelDistilling(access, key),
)

export const retryDistillingAction = projectAction(
  'conversation.distill',
  retrySchema,
  retryDistilling,
)

export const purgeConversationAction = projectAction(
  'entry.purge',
  conversationKeySchema,
  (access, { key }) => purgeConversation(access, key),
)

export const learnAction = projectAction(
  'conversation.distill',
  z.object({ distiller: distillerSchema }),
  async (access, { distiller }) => {
    await requestLearning(access, distiller)
  },
)

export const tidyAction = projectAction('library.tidy', z.object({}), requestTidying)
