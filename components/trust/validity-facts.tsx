import Link from 'next/link'
import type { ReactNode } from 'react'
import type { ProjectPaths } from '@/components/project/paths'
import { SectionLabel } from '@/components/ui/page-header'
import { Properties, Property } from '@/components/ui/properties'
import { Time } from '@/components/ui/time'
import { counted } from '@/lib/core/wording'
import type { EntryDetails } from '@/lib/knowledge/library/get-entry'
import { fingerprintsOf, parsePin } from '@/lib/knowledge/trust/fingerprints'
import { hasDrifted } from '@/lib/model/anchor'
import { shortCommit } from '@/lib/model/change'
import { formatPlace } from '@/lib/model/code-place'
import { CONDITION_TYPES, parseCondition } from '@/lib/model/conditions'
import { RemovePinButton } from './remove-pin-button'

export function ValidityFacts({ to, entry }: { to: ProjectPaths; entry: EntryDetails }): ReactNode {
  const { validity, isChecked, lastVerified, conditions } = entry
  const fingerprints = fingerprintsOf(entry)
  const anchors = entry.anchors.filter(({ isRemoved }) => !isRemoved)
  return (
    <section>
      <SectionLabel>Is it still true?</SectionLabel>
      <Properties>
        <Property name="Validity">
          {validity === 'unverified'
            ? 'Needs verifying'
            : entry.drift.some(hasDrifted)
              ? 'Drifted'
              : isChecked
                ? 'Matches the code'
                : 'Not checked'}
        </Property>
        <Property name="Last verified">{lastVerified && <Time value={lastVerified} />}</Property>
        <Property name="Tied to">
          {entry.hasRepository && entry.status !== 'merged' && anchors.length > 0 && (
            <Link href={`${to.entry(entry.key)}#anchors`} className="text-accent hover:underline">
              {counted(anchors.length, 'anchor')}
            </Link>
          )}
        </Property>
        <Property name="Pinned to">
          {fingerprints.length > 0 &&
            fingerprints.map((fingerprint) => {
              const pin = parsePin(fingerprint)
              const label = pin ? formatPlace(pin) : fingerprint
              return (
                <div key={fingerprint} className="flex items-start justify-between gap-1">
                  <p className="min-w-0 font-mono text-xs leading-5 wrap-anywhere">
                    {label} {pin && <span className="text-muted">@{shortCommit(pin.rev)}</span>}
                  </p>
                  {entry.status !== 'merged' && (
                    <RemovePinButton
                      entry={{ key: entry.key, baseVersion: entry.version }}
                      fingerprint={fingerprint}
                      label={label}
                    />
                  )}
                </div>
              )
            })}
        </Property>
        <Property name="Withheld when">
          {conditions.length > 0 &&
            conditions
              .flatMap((line) => parseCondition(line) ?? [])
              .map(({ type, value }) => (
                <p key={type + value}>
                  {CONDITION_TYPES[type]}: {value}
                </p>
              ))}
        </Property>
      </Properties>
    </section>
  )
}
