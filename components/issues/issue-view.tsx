import Link from 'next/link'
import type { ReactNode } from 'react'
import { CommentCard } from '@/components/comments/comment-card'
import { EarlierComments } from '@/components/comments/earlier-comments'
import { paths } from '@/components/project/paths'
import { Badge } from '@/components/ui/badge'
import { Disclosure } from '@/components/ui/disclosure'
import { Markdown } from '@/components/ui/markdown'
import { SectionLabel } from '@/components/ui/page-header'
import { Time } from '@/components/ui/time'
import { counted, humanise, oneLine, shorten } from '@/lib/core/wording'
import { formatLabel } from '@/lib/formats/formats'
import type { IssueDetails } from '@/lib/issues/get-issue'
import { withoutMarks } from '@/lib/markdown/prose'
import { issueTitle } from '@/lib/model/issue'
import { ownTextOf } from '@/lib/model/own-text'
import type { IssueChanges } from '@/lib/repository/changes/issue-changes'
import { ChangeList } from './change-list'
import { IssueDescription } from './issue-description'
import { StateIcon } from './state-icon'

/** Comments before these are folded away, so that a long thread does not bury its ending. */
const LATEST_COMMENTS = 10
const EXCERPT_LENGTH = 600

/** An issue's title and first lines. The rest is folded, so that its preview has the screen. */
export function IssueView({
  projectKey,
  issue,
  changes,
}: {
  projectKey: string
  issue: IssueDetails
  changes: IssueChanges
}): ReactNode {
  const { body, comments, links } = issue
  const excerpt = excerptOf(body)
  const contents = [
    body.trim() && 'Description',
    links.length > 0 && counted(links.length, 'linked issue'),
    changes.total > 0 && counted(changes.total, 'change'),
    comments.length > 0 && counted(comments.length, 'comment'),
  ].filter(Boolean)
  return (
    <article aria-label="Issue" className="peer group shrink-0 space-y-1.5 px-5 pt-4 pb-1">
      <div className="flex flex-wrap items-center gap-x-4 gap-y-1.5">
        <h1 dir="auto" className="text-lg font-semibold tracking-tight wrap-anywhere">
          {issueTitle(issue)}
        </h1>
        <IssueFacts issue={issue} />
      </div>
      {excerpt && (
        <p
          dir="auto"
          className="line-clamp-2 max-w-5xl wrap-anywhere text-muted group-has-open:hidden lg:[@media(min-height:50rem)]:line-clamp-3"
        >
          {excerpt}
        </p>
      )}
      {contents.length > 0 ? (
        <Disclosure label={contents.join(', ')}>
          <div className="max-w-3xl space-y-7 pb-6">
            <IssueDescription body={body} />
            <LinkedIssues projectKey={projectKey} links={links} />
            <ChangeList to={paths(projectKey)} changes={changes} />
            <Comments comments={comments} />
          </div>
        </Disclosure>
      ) : (
        <p className="text-muted">No description.</p>
      )}
    </article>
  )
}

/** The start of what people wrote, as one plain line, without a template's headings and hints. */
function excerptOf(body: string): string {
  const prose = ownTextOf(body)
    .slice(0, 10 * EXCERPT_LENGTH)
    .replace(/<!--[^]*?-->|^#{1,6} .*/gm, '')
  return shorten(oneLine(withoutMarks(prose)), EXCERPT_LENGTH)
}

function IssueFacts({ issue }: { issue: IssueDetails }): ReactNode {
  return (
    <div className="flex flex-wrap items-center gap-x-2 gap-y-1.5">
      <span className="mr-1 flex items-center gap-1.5 font-medium">
        <span aria-hidden>
          <StateIcon issue={issue} />
        </span>{' '}
        {humanise(issue.status)}
      </span>
      {issue.type && <Badge className="border-transparent bg-hover">{humanise(issue.type)}</Badge>}
      {issue.labels.map((label) => (
        <Badge key={label}>{label}</Badge>
      ))}
      <p className="text-xs wrap-anywhere text-muted">
        Opened <Time value={issue.createdAt} />
        {issue.closedAt && (
          <>
            {' '}
            · Closed <Time value={issue.closedAt} />
          </>
        )}
        {issue.syncedFrom
          ? ` · Synced from ${issue.syncedFrom}`
          : issue.sourceFormat &&
            ` · Imported from ${issue.url ? new URL(issue.url).host : formatLabel(issue.sourceFormat)}`}
        {issue.resolution && ` · Resolution: ${issue.resolution}`}
      </p>
    </div>
  )
}

function LinkedIssues({
  projectKey,
  links,
}: {
  projectKey: string
  links: IssueDetails['links']
}): ReactNode {
  if (links.length === 0) return null
  return (
    <section>
      <SectionLabel>Linked issues</SectionLabel>
      <ul className="divide-y rounded-lg border">
        {links.map((link) => (
          <li key={link.key}>
            <Link
              prefetch={false}
              href={paths(projectKey).issue(link.key)}
              className="flex h-9 items-center gap-2.5 px-3 hover:bg-subtle"
            >
              <StateIcon issue={link} />
              <span className="flex-1 truncate">{link.title}</span>
              <span className="text-xs text-muted">{link.relation}</span>
            </Link>
          </li>
        ))}
      </ul>
    </section>
  )
}

function Comments({ comments }: Pick<IssueDetails, 'comments'>): ReactNode {
  if (comments.length === 0) return null
  const earlier = comments.slice(0, -LATEST_COMMENTS)
  return (
    <section className="space-y-3">
      <SectionLabel>{counted(comments.length, 'comment')}</SectionLabel>
      {earlier.length > 0 && <EarlierComments comments={earlier} />}
      {comments.slice(-LATEST_COMMENTS).map(({ sourceId, body, ...comment }) => (
        <CommentCard key={sourceId} {...comment}>
          <Markdown>{body}</Markdown>
        </CommentCard>
      ))}
    </section>
  )
}
