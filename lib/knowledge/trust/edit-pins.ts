import type { Access } from '@/lib/access/authorize'
import { AppError } from '@/lib/core/app-error'
import type { Entry } from '@/lib/db/records/entry'
import { requireEntry, requireUnmerged, requireVersion } from '@/lib/knowledge/entries/find-entry'
import { reviseEntry } from '@/lib/knowledge/entries/write-entries'
import { formatPlace } from '@/lib/model/code-place'
import { writeProject } from '@/lib/projects/write-project'
import { requireCode } from '@/lib/repository/names/open-code'
import { requirePlace } from '@/lib/repository/names/find-place'
import { checkValidity } from './check-validity'
import { fingerprintsOf, formatPin, parsePin, pinsOf } from './fingerprints'
import type { AddPinInput, RemovePinInput } from './trust-schemas'

/** Pins one file or definition as it is now. A pin that is there stays, since only verifying moves one. */
export async function addPin(
  access: Access<'entry.verify'>,
  { key, baseVersion, target }: AddPinInput,
): Promise<Entry> {
  const code = await requireCode(access.project)
  const place = await requirePlace(code, target)
  const pinned = await writeProject(access, async (write) => {
    const entry = requireUnmerged(await requireEntry(write.projectId, key))
    if (pinsOf(entry).some((pin) => formatPlace(pin) === formatPlace(place))) return entry
    requireVersion(entry, baseVersion)
    if (entry.validity === 'unverified')
      throw new AppError('conflict', `${entry.key} needs verifying first.`)
    const added = formatPin({ ...place, rev: code.history.head })
    const fingerprint = [...fingerprintsOf(entry), added].join('\n')
    write.emit({ type: 'entry.pinned', entry })
    const cause = { action: 'pinned', reason: formatPlace(place) } as const
    return reviseEntry(write, entry, { fingerprint }, cause)
  })
  await checkValidity(access, { id: pinned.id })
  return pinned
}

/** If only that pin withheld the entry, it is served again. */
export async function removePin(
  access: Access<'entry.verify'>,
  { key, baseVersion, fingerprint: removed }: RemovePinInput,
): Promise<Entry> {
  const unpinned = await writeProject(access, async (write) => {
    const entry = requireUnmerged(await requireEntry(write.projectId, key))
    requireVersion(entry, baseVersion)
    const kept = fingerprintsOf(entry).filter((line) => line !== removed)
    if (kept.length === fingerprintsOf(entry).length)
      throw new AppError('conflict', `${entry.key} does not have that pin.`)
    const pin = parsePin(removed)
    write.emit({ type: 'entry.unpinned', entry })
    const cause = { action: 'unpinned', reason: pin ? formatPlace(pin) : removed } as const
    return reviseEntry(write, entry, { fingerprint: kept.join('\n') || null }, cause)
  })
  await checkValidity(access, { id: unpinned.id })
  return unpinned
}
