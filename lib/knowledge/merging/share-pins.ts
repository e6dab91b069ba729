import { formatPlace } from '@/lib/model/code-place'
import { plainPath } from '@/lib/model/paths-in-git'
import { fingerprintsOf, parsePin, pinsOf } from '@/lib/knowledge/trust/fingerprints'

interface Original {
  fingerprint: string | null
  files: string[]
}

/**
 * The fingerprints of a merge's originals, survivor first, with the pins made since the merge.
 * Each goes to those that list its file, else to the survivor. An original's own pin is not moved
 * on, since it was the merged text that someone verified.
 */
export function sharePins(merged: Original, originals: Original[]): (string | null)[] {
  const earlier = originals.flatMap(fingerprintsOf)
  const shares = originals.map(fingerprintsOf)
  for (const fingerprint of fingerprintsOf(merged)) {
    if (earlier.includes(fingerprint)) continue
    const pin = parsePin(fingerprint)
    const isPinned = (entry: Original): boolean =>
      pinsOf(entry).some((own) => pin && formatPlace(own) === formatPlace(pin))
    const isListed = ({ files }: Original): boolean =>
      files.some((file) => plainPath(file) === pin?.path)
    const owners = originals.filter((entry) => isPinned(entry) || isListed(entry))
    for (const owner of owners.length > 0 ? owners : originals.slice(0, 1))
      if (!isPinned(owner)) shares[originals.indexOf(owner)]!.push(fingerprint)
  }
  return shares.map((lines) => lines.join('\n') || null)
}
