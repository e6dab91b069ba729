import Link from 'next/link'
import type { ReactNode } from 'react'
import { KindIcon } from '@/components/entry-content/entry-labels'
import type { ProjectPaths } from '@/components/project/paths'
import { Badge } from '@/components/ui/badge'
import { LIST } from '@/components/ui/list-styles'
import { isOutdated, type CitedPlace } from '@/lib/workflows/code-map/cited-places'
import type { CitingEntry } from '@/lib/workflows/code-map/list-citing-entries'

/** A folder's entry may cite dozens of things, and the pages of its files have them. */
const SHOWN_PLACES = { inFile: 12, inFolder: 3 }

interface CitingEntriesProps {
  to: ProjectPaths
  /** The file or the folder whose page this is. */
  path: string
  isFolder?: boolean
  entries: CitingEntry[]
}

export function CitingEntries({ to, path, isFolder, entries }: CitingEntriesProps): ReactNode {
  if (entries.length === 0) return null
  const shown = isFolder ? SHOWN_PLACES.inFolder : SHOWN_PLACES.inFile
  return (
    <ul id="entries" aria-label="Entries" className={`${LIST} scroll-mt-16`}>
      {entries.map(({ key, kind, title, isWithheld, places }) => (
        <li key={key} className="flex gap-2.5">
          <KindIcon kind={kind} className="mt-0.5" />
          <div className="min-w-0 flex-1 space-y-1">
            <div className="flex items-start gap-2">
              <Link
                dir="auto"
                prefetch={false}
                href={to.entry(key)}
                className="mr-auto font-medium wrap-anywhere hover:underline"
              >
                {title}
              </Link>
              {isWithheld ? (
                <Badge tone="warn">Withheld</Badge>
              ) : (
                places.some(isOutdated) && <Badge tone="warn">Drifted</Badge>
              )}
              <span className="font-mono text-xs leading-5 text-muted">{key}</span>
            </div>
            <p className="flex flex-wrap gap-x-4 gap-y-0.5 text-xs wrap-anywhere text-muted">
              {places.slice(0, shown).map((place) => (
                <Place key={place.name} to={to} place={place} isHere={place.path === path} />
              ))}
              {places.length > shown && <span>and {places.length - shown} more</span>}
            </p>
          </div>
        </li>
      ))}
    </ul>
  )
}

interface PlaceProps {
  to: ProjectPaths
  place: CitedPlace
  isHere: boolean
}

function Place({ to, place, isHere }: PlaceProps): ReactNode {
  const { path, state, isAccepted } = place
  const name = state === 'moved' ? place.name : (place.definition ?? (isHere ? place.name : path))
  return (
    <span className={state === 'present' ? undefined : 'basis-full'}>
      {isHere ? (
        <code>{name}</code>
      ) : (
        <Link prefetch={false} href={to.code(path)} title={path} className="hover:underline">
          <code>{name}</code>
        </Link>
      )}
      <span className={isOutdated(place) ? 'text-warn' : undefined}>
        <State place={place} />
      </span>
      {isAccepted && ', but the entry is still true'}
    </span>
  )
}

function State({ place: { state, successor } }: Pick<PlaceProps, 'place'>): ReactNode {
  if (state === 'changed') return ' has changed a great deal'
  if (state !== 'gone' && state !== 'moved') return null
  if (!successor) return state === 'gone' ? ' is gone' : ' has moved'
  return (
    <>
      {state === 'gone' ? ' is gone, likely for ' : ' is now '}
      <code>{successor}</code>
    </>
  )
}
