import { isForeign, isImportable } from '@/lib/formats/layouts'
import { withStoreFolder } from '@/lib/transfer/source-paths'

export interface PickedFile {
  /** Starts with the chosen folder's name, if it came from one. */
  path: string
  file: File
}

/** Of a folder, only the files that Cairn reads ever leave the browser. */
export function fromInput(files: FileList): PickedFile[] {
  return Array.from(files, (file) => ({ file, path: file.webkitRelativePath || file.name })).filter(
    ({ path }) => isWanted(path),
  )
}

export async function fromDrop({ items, files }: DataTransfer): Promise<PickedFile[]> {
  const entries = Array.from(items, (item) => item.webkitGetAsEntry()).filter(
    (entry) => entry !== null,
  )
  return entries.length > 0 ? (await Promise.all(entries.map(walk))).flat() : fromInput(files)
}

function isWanted(path: string): boolean {
  return !path.includes('/') || isImportable(withStoreFolder(path))
}

async function walk(entry: FileSystemEntry): Promise<PickedFile[]> {
  const path = entry.fullPath.slice(1)
  if (entry.isFile) {
    if (!isWanted(path)) return []
    const file = await new Promise<File>((resolve, reject) =>
      (entry as FileSystemFileEntry).file(resolve, reject),
    )
    return [{ path, file }]
  }
  if (isForeign(entry.name)) return []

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
