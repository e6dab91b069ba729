import { belongsToTool } from '@/lib/core/file-names'
import { request } from '@/components/data/request'

export interface PickedFile {
  /** Starts with the chosen folder's name, if it came from one. */
  path: string
  file: File
}

/** Of a folder, the server sees the names, and only the files that it asks for leave the browser. */
export async function keepWanted(
  project: string,
  files: PickedFile[],
  signal: AbortSignal,
): Promise<PickedFile[]> {
  const isInFolder = ({ path }: PickedFile): boolean => path.includes('/')
  const paths = files.filter(isInFolder).map(({ path }) => path)
  if (paths.length === 0) return files
  const response = await request(
    project,
    'import-paths',
    {},
    { method: 'POST', body: JSON.stringify({ paths }), signal },
  )
  const wanted = new Set((await response.json()) as string[])
  return files.filter((file) => !isInFolder(file) || wanted.has(file.path))
}

export function fromInput(files: FileList): PickedFile[] {
  const picked = Array.from(files, (file) => ({ file, path: file.webkitRelativePath || file.name }))
  // A file called .git marks a worktree.
  return picked.filter(
    ({ path }) =>
      !path
        .replace(/\/\.git$/, '')
        .split('/')
        .some(belongsToTool),
  )
}

export async function fromDrop({ items, files }: DataTransfer): Promise<PickedFile[]> {
  const entries = Array.from(items, (item) => item.webkitGetAsEntry()).filter(
    (entry) => entry !== null,
  )
  return entries.length > 0 ? (await Promise.all(entries.map(walk))).flat() : fromInput(files)
}

async function walk(entry: FileSystemEntry): Promise<PickedFile[]> {
  const path = entry.fullPath.slice(1)
  if (entry.isFile) {
    const file = await new Promise<File>((resolve, reject) =>
      (entry as FileSystemFileEntry).file(resolve, reject),
    )
    return [{ path, file }]
  }
  if (belongsToTool(entry.name)) return []

  const reader = (entry as FileSystemDirectoryEntry).createReader()
  const picked: PickedFile[] = []
  // A reader hands over a folder a hundred entries at a time.
  for (;;) {
    const children = await new Promise<FileSystemEntry[]>((resolve, reject) =>
      reader.readEntries(resolve, reject),
    )
    if (children.length === 0) return picked
    picked.push(...(await Promise.all(children.map(walk))).flat())
  }
}
