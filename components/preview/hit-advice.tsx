import type { ReactNode } from 'react'
import { KINDS } from '@/components/entry-content/entry-labels'
import { EntryText } from '@/components/entry-content/entry-text'
import { IssueDescription } from '@/components/issues/issue-description'
import { CodeBlock } from '@/components/ui/code-block'
import { Disclosure } from '@/components/ui/disclosure'
import { Markdown } from '@/components/ui/markdown'
import { SectionLabel } from '@/components/ui/page-header'
import { Properties, Property } from '@/components/ui/properties'
import { Skeleton } from '@/components/ui/skeleton'
import { Time } from '@/components/ui/time'
import { counted, humanise } from '@/lib/core/wording'
import { inlineText } from '@/lib/markdown/escape'
import type { HitView } from '@/lib/outputs/building/output'
import type { HitDetails } from '@/lib/outputs/previewing/get-hit-details'

const WHOLE = {
  entry: 'The whole entry',
  issue: 'The whole issue',
  file: 'The whole file',
  change: 'Its message and files',
}

const CHANGE_STATES = {
  merged: 'Merged',
  unmerged: 'On a branch',
  reverted: 'Taken back',
  'partly-reverted': 'Partly taken back',
}

/** What a hit has to say: an entry's advice, how an issue ended, or what became of a change. Its whole text is folded. */
export function HitAdvice({ hit, details }: { hit: HitView; details?: HitDetails }): ReactNode {
  return (
    <div className="space-y-3">
      {hit.type === 'entry' && hit.line && (
        <Advice title={KINDS[hit.kind].guidance} line={hit.line} />
      )}
      {hit.type === 'issue' && (
        <Advice
          title={hit.state === 'closed' ? 'How it ended' : 'Where it stands'}
          line={hit.line ? `${hit.ending}: ${hit.line}` : hit.ending}
        />
      )}
      {hit.type === 'change' && <Advice title={CHANGE_STATES[hit.state]} line={hit.line} />}
      <Disclosure
        label={WHOLE[hit.type]}
        isOpen={hit.type === 'change' || (hit.type !== 'file' && !hit.line)}
      >
        {!details && <Skeleton className="h-24" />}
        {details?.type === 'entry' && (
          <EntryText content={details.content} derived={details.derived} />
        )}
        {hit.type === 'issue' && details?.type === 'issue' && (
          <WholeIssue status={hit.status} issue={details} />
        )}
        {details?.type === 'change' && <WholeChange change={details} />}
        {details?.type === 'file' &&
          (details.content ? (
            <CodeBlock>{details.content}</CodeBlock>
          ) : (
            <p className="text-muted">It is empty, or too large for Cairn to keep its text.</p>
          ))}
      </Disclosure>
    </div>
  )
}

function Advice({ title, line }: { title: string; line: string }): ReactNode {
  return (
    <section
      aria-label="Advice"
      className="space-y-1 rounded-lg border border-accent/20 bg-accent-soft/60 px-4 py-3"
    >
      <h3 className="text-xs font-medium text-accent">{title}</h3>
      <Markdown className="prose-compact">{inlineText(line)}</Markdown>
    </section>
  )
}

/** In a box of its own, so that a long one does not push the answers out of reach. */
function WholeIssue({
  status,
  issue,
}: {
  status: string
  issue: Extract<HitDetails, { type: 'issue' }>
}): ReactNode {
  const { body, resolution, createdAt, closedAt, closingComment } = issue
  return (
    <div tabIndex={0} className="max-h-72 space-y-4 overflow-y-auto rounded-lg border px-3 py-2.5">
      <Properties>
        <Property name="Status">{humanise(status)}</Property>
        <Property name="Resolution">
          {!closingComment?.body.includes(resolution) && resolution}
        </Property>
        <Property name="Opened">
          <Time value={createdAt} />
        </Property>
        <Property name="Closed">{closedAt && <Time value={closedAt} />}</Property>
      </Properties>
      <IssueDescription body={body} label="Description of the hit" />
      {closingComment && (
        <section className="border-t pt-3">
          <SectionLabel>
            Closing comment{closingComment.author && `, by ${closingComment.author}`}
          </SectionLabel>
          <Markdown>{closingComment.body}</Markdown>
        </section>
      )}
    </div>
  )
}

/** A commit's message is plain text, and not Markdown. */
function WholeChange({ change }: { change: Extract<HitDetails, { type: 'change' }> }): ReactNode {
  const { author, body, paths, fileCount } = change
  return (
    <div
      tabIndex={0}
      className="max-h-56 space-y-2 overflow-y-auto rounded-lg border px-3 py-2.5 wrap-anywhere"
    >
      <p className="text-xs text-muted">
        By <bdi>{author}</bdi>, in {counted(fileCount, 'file')}
      </p>
      {body && (
        <p dir="auto" className="whitespace-pre-wrap">
          {body}
        </p>
      )}
      <ul aria-label="Its files" className="font-mono text-xs text-muted">
        {paths.map((path, at) => (
          <li key={at}>{path}</li>
        ))}
      </ul>
    </div>
  )
}
