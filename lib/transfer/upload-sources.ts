import { AppError, isAppError } from '@/lib/core/app-error'
import { LIMITS } from '@/lib/core/limits'
import { groupBy } from '@/lib/core/lists'
import { isImportable } from '@/lib/formats/layouts'
import { fileSource, type ImportSource } from './import-source'
import { normalisePath, unwrapper, withStoreFolder } from './source-paths'

const TOO_LARGE = 'An upload is at most 200 MB. Use the cairn import command for more.'

/** Reads a form whose `file` parts each have a `path` part. A path with a folder is in that folder. */
export async function uploadSources(request: Request): Promise<ImportSource[]> {
  const form = await readForm(request)
  const [uploads, paths] = [form.getAll('file'), form.getAll('path')]
  if (uploads.length === 0) throw new AppError('invalid', 'Choose a folder, a zip or a file.')
  if (uploads.length > LIMITS.uploadFiles) {
    throw new AppError('too-large', 'An upload holds at most 50,000 files.')
  }
  const files = await Promise.all(
    uploads.map(async (upload, at) => {
      if (typeof upload === 'string')
        throw new AppError('invalid', 'Each "file" part must be a file.')
      const given = paths[at]
      const label = normalisePath(typeof given === 'string' ? given : upload.name)
      return {
        path: withStoreFolder(label),
        label,
        bytes: new Uint8Array(await upload.arrayBuffer()),
      }
    }),
  )

  const loose = files.filter(({ path }) => !path.includes('/'))
  const inFolders = files.filter(({ path }) => path.includes('/'))
  const folders = Array.from(
    groupBy(inFolders, ({ path }) => path.split('/')[0]!),
    ([name, contents]): ImportSource => {
      const unwrap = unwrapper(contents.map(({ path }) => path))
      const wanted = contents.filter(({ path }) => isImportable(path))
      return {
        name,
        origin: name,
        files: wanted.map((file) => ({ ...file, path: unwrap(file.path) })),
        problems: [],
      }
    },
  )
  return [...folders, ...loose.map((file) => fileSource(file, ''))]
}

/** Counts the bytes as they arrive, since a client need not tell the truth about their number. */
async function readForm(request: Request): Promise<FormData> {
  if (Number(request.headers.get('content-length')) > LIMITS.uploadBytes) {
    throw new AppError('too-large', TOO_LARGE)
  }
  let received = 0
  const counter = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, controller) {
      received += chunk.length
      if (received > LIMITS.uploadBytes) throw new AppError('too-large', TOO_LARGE)
      controller.enqueue(chunk)
    },
  })
  try {
    return await new Response(request.body?.pipeThrough(counter), {
      headers: request.headers,
    }).formData()
  } catch (error) {
    throw isAppError(error)
      ? error
      : new AppError('invalid', 'The upload was cut short or is not a form.')
  }
}
