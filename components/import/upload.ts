import { request, unreachable } from '@/components/data/request'
import { AppError } from '@/lib/core/app-error'
import { LIMITS, sizeLimit } from '@/lib/core/limits'
import { sum } from '@/lib/core/lists'
import type { Answers } from '@/lib/formats/questions'
import type { DistillerName } from '@/lib/model/conversation'
import type { ImportEvent, ImportSummary } from '@/lib/transfer/importing/import-summary'
import { keepWanted, type PickedFile } from './pick-files'

export interface Upload {
  files: PickedFile[]
  isDryRun: boolean
  isForReview: boolean
  answers: Answers
  /** Set when the files are conversations to distil. */
  distiller?: DistillerName
}

/** Sends files to be imported, and reports the share that is done as the reply streams in. */
export async function upload(
  project: string,
  { files: picked, isDryRun, isForReview, answers, distiller }: Upload,
  { signal, onProgress }: { signal: AbortSignal; onProgress(share: number): void },
): Promise<ImportSummary> {
  const files = await keepWanted(project, picked, signal)
  if (files.length === 0) {
    throw new AppError(
      'invalid',
      'That folder holds nothing in a format that Cairn reads. The formats are listed below.',
    )
  }
  if (sum(files.map(({ file }) => file.size)) > LIMITS.uploadBytes) {
    throw new AppError(
      'too-large',
      `An upload is at most ${sizeLimit('uploadBytes')}. Use the cairn import command for more.`,
    )
  }
  const body = new FormData()
  for (const { file, path } of files) {
    body.append('file', file)
    body.append('path', path)
  }
  const sent = new Set(files)
  body.append('unsent', picked.flatMap((file) => (sent.has(file) ? [] : file.path)).join('\0'))
  const columns = Object.entries(answers.columnsByFile ?? {}).map(([file, mapping]) => [
    file,
    new URLSearchParams(mapping).toString(),
  ])
  const response = await request(
    project,
    'import',
    {
      dryRun: String(isDryRun),
      review: String(isForReview),
      distiller,
      dateOrder: answers.dateOrder,
      sameIds: answers.sameIds,
      columns: new URLSearchParams(columns).toString(),
    },
    { method: 'POST', body, signal },
  )

  for await (const event of eventsOf(response)) {
    if (event.type === 'done') return event.summary
    if (event.type === 'failed') throw new AppError('internal', event.message)
    onProgress(Math.min(1, event.done / event.total))
  }
  throw unreachable()
}

async function* eventsOf(response: Response): AsyncGenerator<ImportEvent> {
  const reader = response.body!.pipeThrough(new TextDecoderStream()).getReader()
  let unfinished = ''
  for (;;) {
    const chunk = await reader.read().catch(() => null)
    if (!chunk || chunk.done) return
    const lines = (unfinished + chunk.value).split('\n')
    unfinished = lines.pop()!
    for (const line of lines) yield JSON.parse(line) as ImportEvent
  }
}
