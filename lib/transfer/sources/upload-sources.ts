import { AppError } from '@/lib/core/app-error'
import { LIMITS } from '@/lib/core/limits'
import { groupBy } from '@/lib/core/lists'
import { fileSource, type ImportSource } from './import-source'
import { normalisePath, selectInFolders } from './source-paths'

/** Reads a form whose `file` parts each have a `path` part. A path with a folder is in that folder. */
export async function uploadSources(
  body: ReadableStream<Uint8Array>,
  contentType: string,
): Promise<ImportSource[]> {
  const form = await new Response(body, { headers: { 'Content-Type': contentType } })
    .formData()
    .catch(() => {
      throw new AppError('invalid', 'The upload was cut short or is not a form.')
    })
  const uploads = form.getAll('file')
  const paths = form.getAll('path')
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
        path: label,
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
      const wanted = selectInFolders(contents.map(({ path }) => path))
      const picked = contents.filter(({ path }) => wanted.has(path))
      return {
        name,
        origin: name,
        files: picked.map((file) => ({ ...file, path: wanted.get(file.path)! })),
        problems: [],
      }
    },
  )
  return [...folders, ...loose.map((file) => fileSource(file, ''))]
}
