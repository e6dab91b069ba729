import { requirePermission } from '@/lib/access/authorize'
import { addConversation, recognise } from '@/lib/distill/add-conversation'
import { fitTitle } from '@/lib/formats/conversations/turns'
import type { SourcedStore } from '../sources/read-sources'
import type { ImportRun } from './import-run'

export async function importConversations(run: ImportRun, stores: SourcedStore[]): Promise<void> {
  for (const transcript of stores.flatMap(({ conversations = [] }) => conversations)) {
    if (run.signal?.aborted) return
    const access = run.access && requirePermission(run.access, 'conversation.distill')
    const { outcome, ...found } = access
      ? await addConversation(access, transcript, run.distiller)
      : await recognise(run.projectId, transcript)
    const stored = 'conversation' in found ? found.conversation : found.known
    run.report('conversation', outcome, {
      id: stored?.key ?? null,
      title: fitTitle(transcript.title),
    })
  }
}
