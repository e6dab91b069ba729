import Link from 'next/link'
import type { ReactNode } from 'react'
import { KindIcon, KINDS } from '@/components/entry-content/entry-labels'
import { UndoMergeButton } from '@/components/merging/undo-merge'
import type { ProjectPaths } from '@/components/project/paths'
import { CollectionControl, PinFilesButton } from '@/components/trust/entry-controls'
import { ValidityFacts } from '@/components/trust/validity-facts'
import { Badge } from '@/components/ui/badge'
import { Meter } from '@/components/ui/meter'
import { SectionLabel } from '@/components/ui/page-header'
import { Properties, Property } from '@/components/ui/properties'
import { Time } from '@/components/ui/time'
import { counted } from '@/lib/core/wording'
import { formatLabel } from '@/lib/formats/formats'
import type { EntryDetails } from '@/lib/knowledge/library/get-entry'
import { formatConfidence } from '@/lib/model/confidence'
import { isServed, type ContentField } from '@/lib/model/entry'
import { OUTPUT_NAMES } from '@/lib/model/output-kinds'

export function EntryFacts({ to, entry }: { to: ProjectPaths; entry: EntryDetails }): ReactNode {
  const { sourceFormat, sourceId, originIssue, publications } = entry
  const derivedNote = (field: ContentField): ReactNode =>
    entry.derived.includes(field) && <span className="font-normal">· derived from the text</span>
  const filtered = (name: string, value: string): string =>
    `${to.library}?${new URLSearchParams({ [name]: value })}`

  return (
    <aside
      aria-label="About this entry"
      className="space-y-7 border-t p-5 lg:border-t-0 lg:border-l lg:py-8"
    >
      <Properties>
        <Property name="Kind">
          <span className="flex items-center gap-1.5">
            <span aria-hidden>
              <KindIcon kind={entry.kind} />
            </span>{' '}
            {KINDS[entry.kind].label}
          </span>
        </Property>
        <Property name="Category">
          {entry.category && (
            <Link href={filtered('category', entry.category)} className="hover:underline">
              {entry.category}
            </Link>
          )}
        </Property>
        <Property name="Collection">
          <CollectionControl
            entry={{
              key: entry.key,
              collectionId: entry.collectionId,
              retention: entry.retention,
              isActive: entry.status === 'active',
            }}
            collections={entry.collections}
          />
        </Property>
        <Property name="Confidence">
          <span className="flex items-center gap-2 tabular-nums">
            {formatConfidence(entry.confidence)}{' '}
            <Meter share={entry.confidence / 100} className="w-16" />
          </span>
        </Property>
        <Property name="Applied">
          {entry.timesApplied === 0 ? 'Not yet' : counted(entry.timesApplied, 'time')}
        </Property>
        <Property name="Retention">
          {entry.retention.toFixed(2)}
          <span
            className="block text-xs text-muted"
            title="Confidence, raised by use. A full collection archives the entry with the lowest retention to make room."
          >
            {formatConfidence(entry.confidence)} × (1 + ln({entry.timesApplied} + 1))
          </span>
        </Property>
      </Properties>

      {entry.keywords.length > 0 && (
        <section>
          <SectionLabel>Keywords {derivedNote('keywords')}</SectionLabel>
          <div className="flex flex-wrap gap-1.5">
            {entry.keywords.map((keyword) => (
              <Link
                key={keyword}
                prefetch={false}
                href={filtered('keyword', keyword.toLowerCase())}
                className="flex h-6 items-center rounded-full"
              >
                <Badge className="hover:bg-hover hover:text-ink">{keyword}</Badge>
              </Link>
            ))}
          </div>
        </section>
      )}

      {entry.files.length > 0 && (
        <section>
          <SectionLabel>Files {derivedNote('files')}</SectionLabel>
          <ul className="space-y-1 font-mono text-xs wrap-anywhere">
            {entry.files.map((file) => (
              <li key={file}>
                {file}{' '}
                {entry.missingFiles.includes(file) && (
                  <Badge className="font-sans">Not found</Badge>
                )}
              </li>
            ))}
          </ul>
          {entry.hasRepository && isServed(entry) && (
            <PinFilesButton entryKey={entry.key} version={entry.version} />
          )}
        </section>
      )}

      <ValidityFacts to={to} entry={entry} />

      {entry.mergedFrom.length > 0 && (
        <section>
          <SectionLabel>Merged from</SectionLabel>
          <ul className="space-y-1.5">
            {entry.mergedFrom.map(({ key, title, origin }) => (
              <li key={key} className="wrap-anywhere">
                <Link href={`${to.entry(key)}/history`} className="text-accent hover:underline">
                  {key} {title}
                </Link>
                {origin && <p className="text-xs text-muted">Learned from {origin}</p>}
              </li>
            ))}
          </ul>
          {entry.undoableMergeId && <UndoMergeButton mergeId={entry.undoableMergeId} />}
        </section>
      )}

      <section>
        <SectionLabel>Where it came from</SectionLabel>
        <Properties>
          <Property name="Origin">
            {sourceFormat
              ? `Imported from ${formatLabel(sourceFormat)}`
              : entry.learnedFrom && entry.citations.length + entry.commits.length > 0
                ? 'Distilled in Cairn'
                : 'Written in Cairn'}
          </Property>
          <Property name="Id there">{sourceId}</Property>
          <Property name={entry.sourceTrack ? 'Track' : 'Issue'}>
            {originIssue ? (
              <Link href={to.issue(originIssue.key)} className="text-accent hover:underline">
                {originIssue.title}
              </Link>
            ) : (
              (entry.sourceTrack ?? (entry.sourceIssue && `#${entry.sourceIssue}`))
            )}
          </Property>
          <Property name="Learned from">{entry.learnedFrom}</Property>
          <Property name="Source">{entry.source}</Property>

          <Property name="Created">
            <Time value={entry.createdAt} />
          </Property>
          <Property name="Last change">
            {entry.version > 1 && (
              <>
                <Time value={entry.updatedAt} />, by {entry.lastEditor}
              </>
            )}
          </Property>
        </Properties>
      </section>

      {publications.length > 0 && (
        <section>
          <SectionLabel>Published on</SectionLabel>
          <ul className="space-y-2">
            {publications.map(({ issueKey, issueTitle, kind, version }) => (
              <li key={`${issueKey} ${kind}`}>
                <Link
                  href={to.preview(issueKey, kind)}
                  className="line-clamp-2 text-accent hover:underline"
                >
                  {issueTitle}
                </Link>
                <span className="text-xs text-muted">
                  {OUTPUT_NAMES[kind].tab}
                  {version !== entry.version && `, with the older revision ${version}`}
                </span>
              </li>
            ))}
          </ul>
        </section>
      )}
    </aside>
  )
}
