import 'server-only'
import { spawn } from 'node:child_process'
import path from 'node:path'
import { Readable, Writable } from 'node:stream'
import { AppError, isAppError } from '@/lib/core/app-error'
import { appRoot } from '@/lib/core/app-root'
import { LIMITS, sizeLimit } from '@/lib/core/limits'
import { singleton } from '@/lib/core/singleton'
import type { ImportOrder } from '@/lib/transfer/importing/import-worker'

/** Each holds its upload in memory. */
const MAX_WORKERS = 4
const TOO_LARGE = `An upload is at most ${sizeLimit('uploadBytes')}. Use the cairn import command for more.`

/** Streams an upload to a worker, and the worker's events back. Leaving cancels the import. */
export async function streamImport(request: Request, order: ImportOrder): Promise<Response> {
  if (!request.body || !order.contentType.startsWith('multipart/form-data'))
    throw new AppError('invalid', 'Choose a folder, a zip or a file.')
  if (Number(request.headers.get('content-length')) > LIMITS.uploadBytes)
    throw new AppError('too-large', TOO_LARGE)
  const running = singleton('import-workers', () => new Set<object>())
  if (running.size >= MAX_WORKERS)
    throw new AppError(
      'unavailable',
      'Several imports are running. Try again when one has finished.',
    )

  const script = path.join(appRoot(), 'dist', 'import-worker.mjs')
  const worker = spawn(process.execPath, [script, JSON.stringify(order)], {
    stdio: ['pipe', 'pipe', 'inherit'],
  })
  running.add(worker)
  for (const end of ['exit', 'error']) worker.once(end, () => running.delete(worker))
  request.signal.addEventListener('abort', () => worker.kill())
  const events = Readable.toWeb(worker.stdout) as ReadableStream<Uint8Array>

  try {
    await request.body.pipeThrough(withinLimit()).pipeTo(Writable.toWeb(worker.stdin))
  } catch (error) {
    worker.kill()
    throw isAppError(error) ? error : new AppError('invalid', 'The upload was cut short.')
  }
  // no-transform keeps compression from holding the lines back.
  const headers = {
    'Content-Type': 'application/x-ndjson',
    'Cache-Control': 'no-store, no-transform',
  }
  return new Response(events, { headers })
}

/** Counts the bytes as they arrive, since a client need not tell the truth about their number. */
function withinLimit(): TransformStream<Uint8Array, Uint8Array> {
  let received = 0
  return new TransformStream({
    transform(chunk, controller) {
      received += chunk.length
      if (received > LIMITS.uploadBytes) throw new AppError('too-large', TOO_LARGE)
      controller.enqueue(chunk)
    },
  })
}
