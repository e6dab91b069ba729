import type { Access } from '@/lib/access/authorize'
import { listFilePaths } from './open-code-map'

const LEAST_LENGTH = 3

/** The files whose name, or the end of whose path, starts with this text. The shortest come first. */
export async function findFiles(access: Access, text: string, limit: number): Promise<string[]> {
  const typed = text.trim().toLowerCase()
  if (typed.length < LEAST_LENGTH) return []
  const depth = typed.split('/').length
  return [...(await listFilePaths(access))]
    .filter((path) => {
      const lower = path.toLowerCase()
      return lower.includes(typed) && lower.split('/').slice(-depth).join('/').startsWith(typed)
    })
    .sort((a, b) => a.length - b.length)
    .slice(0, limit)
}
