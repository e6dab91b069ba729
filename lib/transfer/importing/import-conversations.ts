import { requirePermission } from '@/lib/access/authorize'
import { addConversation, PURGED } from '@/lib/distill/add-conversation'
import { recognise } from '@/lib/distill/recognise-conversation'
import { fitTitle } from '@/lib/formats/conversations/turns'
import type { SourcedStore } from '../sources/read-sources'
import type { ImportRun } from './import-run'

export async function importConversations(run: ImportRun, stores: SourcedStore[]): Promise<void> {
  for (const transcript of stores.flatMap(({ conversations = [] }) => conversations)) {
    if (run.signal?.aborted) return
    const planned = await recognise(run.projectId, transcript)
    const isStored = run.access && planned.outcome !== 'skipped' && planned.outcome !== 'unchanged'
    const { outcome, conversation } = isStored
      ? await addConversation(
          requirePermission(run.access!, 'conversation.distill'),
          transcript,
          run.distiller,
        )
      : { ...planned, conversation: planned.known }
    if (outcome === 'skipped') run.warn(transcript.place, PURGED)
    run.report('conversation', outcome, {
      id: conversation?.key ?? null,
      title: fitTitle(transcript.title),
    })
  }
}
