import Link from 'next/link'
import type { ReactNode } from 'react'
import type { ProjectPaths } from '@/components/project/paths'
import { Badge } from '@/components/ui/badge'
import { Callout } from '@/components/ui/callout'
import { LinkTabs } from '@/components/ui/link-tabs'
import { LIST } from '@/components/ui/list-styles'
import { SectionLabel } from '@/components/ui/page-header'
import { Time } from '@/components/ui/time'
import { counted } from '@/lib/core/wording'
import { CHANGE_WARNINGS, changeStateOf, shortCommit } from '@/lib/model/change'
import type { FileChange } from '@/lib/repository/changes/file-history'
import type { CodeFilters } from '@/lib/workflows/code-map/code-filters'
import type { FileDetails } from '@/lib/workflows/code-map/get-file'
import { ENTRIES_PER_PAGE } from '@/lib/workflows/code-map/list-citing-entries'
import { CitingEntries } from './citing-entries'
import { codeAddress } from './code-address'
import { Pager } from './pager'

interface FileProps {
  to: ProjectPaths
  file: FileDetails
  filters: CodeFilters
}

export function FileView({ to, file, filters }: FileProps): ReactNode {
  const { path, entries, absence, isGap, fixIds } = file
  return (
    <>
      {absence && <Absence to={to} absence={absence} />}
      {(entries.total > 0 || absence?.fate !== 'renamed') && (
        <section>
          <SectionLabel>
            {entries.total > 0 ? counted(entries.total, 'entry', 'entries') : 'Entries'}
          </SectionLabel>
          {entries.total === 0 && (
            <p className="text-muted">
              No entry cites this file or what it defines
              {isGap && `, though it has had ${fixIds.length} recent fixes`}.
            </p>
          )}
          <CitingEntries to={to} path={path} entries={entries.items} />
          <Pager
            noun="entries"
            page={filters.entryPage}
            total={entries.total}
            size={ENTRIES_PER_PAGE}
            addressOf={(entryPage) => codeAddress(to, path, { ...filters, entryPage })}
          />
        </section>
      )}
      <Changes to={to} file={file} filters={filters} />
    </>
  )
}

function Absence({
  to,
  absence,
}: {
  to: ProjectPaths
  absence: NonNullable<FileDetails['absence']>
}): ReactNode {
  if (!('change' in absence))
    return absence.fate === 'gone' ? (
      <Callout tone="warn">This is no longer in the repository.</Callout>
    ) : (
      <Callout>
        This is not among the files that Cairn has read. It leaves out binary, generated and ignored
        files, and the stores of knowledge that it imports.
      </Callout>
    )
  const { commit, title } = absence.change
  const change = (
    <Link prefetch={false} href={to.change(commit)} className="underline">
      {shortCommit(commit)} <bdi>{title}</bdi>
    </Link>
  )
  if (absence.fate === 'renamed')
    return (
      <Callout tone="warn">
        <p>
          This file is now{' '}
          <Link prefetch={false} href={to.code(absence.today)} className="font-medium underline">
            {absence.today}
          </Link>
        </p>
        <p>It was renamed in {change}</p>
      </Callout>
    )
  return absence.fate === 'unmerged' ? (
    <Callout>This file is only in work that is not merged: {change}</Callout>
  ) : (
    <Callout tone="warn">This file was deleted in {change}</Callout>
  )
}

function Changes({ to, file: { path, changes, fixIds }, filters }: FileProps): ReactNode {
  const isFixesOnly = filters.show === 'fixes'
  const showing = (show: CodeFilters['show']): string =>
    codeAddress(to, path, { show, entryPage: filters.entryPage })
  return (
    <section id="changes" aria-label="History" className="space-y-3">
      <LinkTabs
        label="Which changes"
        current={isFixesOnly ? 'fixes' : 'all'}
        tabs={{
          all: { label: 'Changes', href: showing(''), count: changes.allCount },
          fixes: { label: 'Recent fixes', href: showing('fixes'), count: fixIds.length },
        }}
      />
      {changes.total === 0 && (
        <p className="text-muted">
          {isFixesOnly ? 'It has had no recent fix.' : 'Cairn has read no merged change to it.'}
        </p>
      )}
      {changes.items.length > 0 && (
        <ul aria-label="Changes" className={LIST}>
          {changes.items.map((item) => (
            <ChangeItem
              key={`${item.change.id} ${item.path}`}
              to={to}
              item={item}
              path={path}
              isFix={!isFixesOnly && fixIds.includes(item.change.id)}
            />
          ))}
        </ul>
      )}
      <Pager
        noun="changes"
        page={filters.page}
        total={changes.total}
        addressOf={(page) => codeAddress(to, path, { ...filters, page })}
      />
    </section>
  )
}

interface ChangeItemProps {
  to: ProjectPaths
  item: FileChange
  path: string
  isFix: boolean
}

function ChangeItem({ to, item, path, isFix }: ChangeItemProps): ReactNode {
  const { change, action, oldPath } = item
  const warning = CHANGE_WARNINGS[changeStateOf(change)]
  return (
    <li className="space-y-0.5">
      <div className="flex items-start gap-2">
        <Link
          dir="auto"
          prefetch={false}
          href={to.change(change.commit)}
          className="mr-auto font-medium wrap-anywhere hover:underline"
        >
          {change.title}
        </Link>
        {warning && <Badge tone="warn">{warning}</Badge>}
        {isFix && <Badge>Recent fix</Badge>}
      </div>
      <p className="text-xs wrap-anywhere text-muted">
        <code>{shortCommit(change.commit)}</code> · <bdi>{change.author}</bdi> ·{' '}
        <Time value={change.committedAt} />
        {action === 'added' && ' · Added'}
        {action === 'deleted' && ' · Deleted'}
        {oldPath && ` · Renamed from ${oldPath}`}
        {item.path !== path && ` · Then called ${item.path}`}
      </p>
    </li>
  )
}
