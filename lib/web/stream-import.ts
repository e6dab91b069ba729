import 'server-only'
import type { Access } from '@/lib/access/authorize'
import { toFailure } from '@/lib/core/to-failure'
import type { ImportSource } from '@/lib/transfer/import-source'
import { importReading, readSources, type ImportOptions } from '@/lib/transfer/import-sources'
import type { ImportEvent } from '@/lib/transfer/import-summary'

/** Runs an import and answers with a line of JSON for each event. It goes on if the browser leaves. */
export function streamImport(
  access: Access<'issue.import'>,
  sources: ImportSource[],
  options: Omit<ImportOptions, 'onProgress'>,
): Response {
  let isListening = true
  const events = new ReadableStream<Uint8Array>({
    async start(controller) {
      const send = (event: ImportEvent): void => {
        if (isListening) controller.enqueue(new TextEncoder().encode(`${JSON.stringify(event)}\n`))
      }
      try {
        const summary = await importReading(access, readSources(sources), {
          ...options,
          onProgress: (done, total) => send({ type: 'progress', done, total }),
        })
        send({ type: 'done', summary })
      } catch (error) {
        send({ type: 'failed', message: toFailure(error).message })
      }
      if (isListening) controller.close()
    },
    cancel() {
      isListening = false
    },
  })
  // no-transform keeps compression from holding the lines back.
  const headers = {
    'Content-Type': 'application/x-ndjson',
    'Cache-Control': 'no-store, no-transform',
  }
  return new Response(events, { headers })
}
