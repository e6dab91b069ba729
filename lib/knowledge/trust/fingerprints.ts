import { formatPlace, parsePlace, type Place } from '@/lib/model/code-place'
import { plainPath } from '@/lib/model/paths-in-git'

/** An empty path is the whole repository. */
export interface Pin extends Place {
  rev: string
}

/** An entry may have several, one on each line: a merge unites them, and a pin makes one a file. */
export function fingerprintsOf(entry: { fingerprint: string | null }): string[] {
  return entry.fingerprint?.split('\n').filter(Boolean) ?? []
}

/** Reads `git:<rev>:<path>`, which may end in `#<definition>`. Any other fingerprint is opaque, and gives null. */
export function parsePin(fingerprint: string): Pin | null {
  const [, rev, path] = /^git:([^:\s]+):(.*)$/.exec(fingerprint) ?? []
  return rev === undefined ? null : { rev, ...parsePlace(plainPath(path!)) }
}

export function formatPin(pin: Pin): string {
  return `git:${pin.rev}:${formatPlace(pin)}`
}

export function pinsOf(entry: { fingerprint: string | null }): Pin[] {
  return fingerprintsOf(entry).flatMap((fingerprint) => parsePin(fingerprint) ?? [])
}
