import type { FileCandidate } from '@/lib/ranking/hit'
import type { TextIndex } from '@/lib/ranking/text-index'
import { listCheckoutFiles, readTextFile } from '@/lib/repository/checkout'
import { withDefinitions } from '@/lib/repository/definitions/read-definitions'
import { ProjectIndex } from './project-index'

/** Indexes a folder for one report, without connecting it or storing anything. */
export async function indexFolder(root: string): Promise<TextIndex<FileCandidate>> {
  const index = new ProjectIndex()
  for (const { path } of await listCheckoutFiles(root)) {
    const content = await readTextFile(root, path)
    if (content !== null) await index.setFile(await withDefinitions({ id: path, path, content }))
  }
  return index.files
}
