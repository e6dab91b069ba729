import { plainPath } from '@/lib/model/paths-in-git'

export interface Pin {
  rev: string
  /** A file or folder; empty for the whole repository. */
  path: string
}

/** An entry may have several, one on each line: a merge unites them, and a pin makes one a file. */
export function fingerprintsOf(entry: { fingerprint: string | null }): string[] {
  return entry.fingerprint?.split('\n').filter(Boolean) ?? []
}

/** Reads `git:<rev>:<path>`. Any other fingerprint is opaque, and gives null. */
export function parsePin(fingerprint: string): Pin | null {
  const [, rev, path] = /^git:([^:\s]+):(.*)$/.exec(fingerprint) ?? []
  return rev === undefined ? null : { rev, path: plainPath(path!) }
}

export function formatPin({ rev, path }: Pin): string {
  return `git:${rev}:${path}`
}

export function pinsOf(entry: { fingerprint: string | null }): Pin[] {
  return fingerprintsOf(entry).flatMap((fingerprint) => parsePin(fingerprint) ?? [])
}
