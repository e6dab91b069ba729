import type { ConversationRecord } from '@/lib/formats/format'
import type { ColumnQuestion } from '@/lib/formats/questions'
import type { ImportInput, SourcedStore } from '../sources/read-sources'
import type { ImportContext } from './import-context'
import { previewConversation } from './import-conversations'
import type { Batch } from './import-step'
import { planEntryImport } from './plan-entry-import'
import { planIssueImport } from './plan-issue-import'

/** What is left to do once every record has been matched. Unchanged records are not in it. */
export interface ImportPlan {
  /** With the columns that someone has chosen for them. */
  tables: ColumnQuestion[]
  batches: Batch[]
  conversations: ConversationRecord[]
  stores: SourcedStore[]
}

/** Matches what was read with what the project has. It writes nothing. */
export async function planImport(
  context: ImportContext,
  { stores, questions, leftOut }: ImportInput,
): Promise<ImportPlan> {
  return {
    tables: questions
      .filter((question) => question.type === 'columns')
      .filter(({ chosen, mapping }) => mapping.title && Object.keys(chosen).length > 0),
    batches: [
      ...(await planEntryImport(context, stores, leftOut)),
      ...(await planIssueImport(context, stores)),
    ],
    conversations: stores.flatMap(({ conversations = [] }) => conversations),
    stores: stores.filter(({ conversations }) => !conversations),
  }
}

/** A dry run: every step is decided, and none is applied. */
export async function previewPlan(
  context: ImportContext,
  { batches, conversations }: ImportPlan,
  signal?: AbortSignal,
): Promise<void> {
  for (const step of batches.flat()) {
    if (signal?.aborted) return
    await step.decide()
  }
  for (const transcript of conversations) {
    if (signal?.aborted) return
    await previewConversation(context, transcript)
  }
}
