import Link from 'next/link'
import type { ReactNode } from 'react'
import type { ProjectPaths } from '@/components/project/paths'
import { Badge } from '@/components/ui/badge'
import { Disclosure } from '@/components/ui/disclosure'
import { SectionLabel } from '@/components/ui/page-header'
import type { ListedAnchor } from '@/lib/knowledge/anchors/list-anchors'
import type { EntryDetails } from '@/lib/knowledge/library/get-entry'
import { pinsOf } from '@/lib/knowledge/trust/fingerprints'
import { formatPlace } from '@/lib/model/code-place'
import { AddAnchorButton, AnchorMenu } from './anchor-controls'
import { AnchorFate, StateBadge } from './anchor-fate'

const SHOWN = 8

interface AnchorListProps {
  to: ProjectPaths
  entry: EntryDetails
}

export function AnchorList({ to, entry }: AnchorListProps): ReactNode {
  const anchors = entry.anchors.filter(({ isRemoved }) => !isRemoved)
  const removed = entry.anchors.filter(({ isRemoved }) => isRemoved)
  const rows = (some: ListedAnchor[]): ReactNode => (
    <ul className="divide-y rounded-lg border">
      {some.map((anchor) => (
        <AnchorRow key={anchor.name} to={to} entry={entry} anchor={anchor} />
      ))}
    </ul>
  )
  return (
    <section id="anchors" aria-label="Anchors" className="space-y-2">
      <div className="flex items-end justify-between gap-3">
        <SectionLabel>Anchors in the code</SectionLabel>
        <AddAnchorButton entryKey={entry.key} />
      </div>
      {anchors.length > 0 ? (
        rows(anchors.slice(0, SHOWN))
      ) : (
        <p className="text-muted">
          {entry.anchoredVersion < entry.version
            ? 'It has yet to be compared with the code.'
            : 'It is tied to no file or definition of the repository.'}
        </p>
      )}
      {anchors.length > SHOWN && (
        <Disclosure label={`${anchors.length - SHOWN} more`}>
          {rows(anchors.slice(SHOWN))}
        </Disclosure>
      )}
      {removed.length > 0 && (
        <Disclosure label={`${removed.length} removed by a lead`}>{rows(removed)}</Disclosure>
      )}
    </section>
  )
}

function AnchorRow({ to, entry, anchor }: AnchorListProps & { anchor: ListedAnchor }): ReactNode {
  const { name, state, path, definition, commit, target, isRemoved } = anchor
  const place = path === null ? target! : formatPlace({ path, definition })
  const isThere = path !== null && state !== 'gone'
  const isPinned = pinsOf(entry).some((pin) => formatPlace(pin) === place)
  const link = (text: string): ReactNode =>
    isThere ? (
      <Link prefetch={false} href={to.code(path)} className="text-accent hover:underline">
        {text}
      </Link>
    ) : (
      text
    )
  return (
    <li className="flex items-start gap-2 py-2 pr-2 pl-3">
      <div className="min-w-0 flex-1">
        <p className="font-mono text-xs leading-6 wrap-anywhere">
          {name === place ? (
            link(name)
          ) : (
            <>
              <span className="mr-2 font-medium">{name}</span>{' '}
              <span className="text-muted">{link(name === definition ? path! : place)}</span>
            </>
          )}
        </p>
        {commit && <AnchorFate to={to} {...anchor} commit={commit} />}
        {anchor.isAccepted && (
          <p className="text-xs leading-5 text-muted">The entry has been verified since.</p>
        )}
      </div>
      <div className="flex max-w-1/2 flex-wrap items-center justify-end gap-1.5 pt-0.5">
        {isPinned && <Badge>Pinned</Badge>}
        {target && <Badge>Set by a lead</Badge>}
        <StateBadge state={state} />
      </div>
      <AnchorMenu
        seen={{ key: entry.key, name, seenTarget: target }}
        version={entry.version}
        place={place}
        isRemoved={isRemoved}
        mayPin={isThere && !isPinned && !isRemoved && entry.validity === 'valid'}
      />
    </li>
  )
}
