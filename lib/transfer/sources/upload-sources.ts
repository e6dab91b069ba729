import { AppError } from '@/lib/core/app-error'
import { LIMITS } from '@/lib/core/limits'
import { unique } from '@/lib/core/lists'
import { fileSource, leftOutOf, type ImportSource } from './import-source'
import { byFolder, normalisePath, selectInFolder } from './source-paths'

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
  const sent = new Map(files.map((file) => [file.path, file]))
  const named = unique([...sent.keys(), ...unsentIn(form)]).filter((path) => path.includes('/'))
  const folders = Array.from(byFolder(named), ([name, contents]): ImportSource => {
    const selection = selectInFolder(name, contents, (path) => sent.get(`${name}/${path}`)?.bytes)
    const picked = [...selection.files].flatMap(([path, placed]) => {
      const file = sent.get(`${name}/${path}`)
      return file ? { ...file, ...placed } : []
    })
    return { name, origin: name, files: picked, problems: [], ...leftOutOf(name, selection) }
  })
  return [...folders, ...loose.map((file) => fileSource(file, ''))]
}

/** The names of a folder's other files, which tell what kind of folder it is. */
function unsentIn(form: FormData): string[] {
  const names = form.get('unsent')
  return typeof names === 'string' ? names.split('\0').map(normalisePath) : []
}
