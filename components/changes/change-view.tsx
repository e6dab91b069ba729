import Link from 'next/link'
import type { ReactNode } from 'react'
import { StateIcon } from '@/components/issues/state-icon'
import type { ProjectPaths } from '@/components/project/paths'
import { Badge } from '@/components/ui/badge'
import { Callout } from '@/components/ui/callout'
import { LIST } from '@/components/ui/list-styles'
import { PageBody, SectionLabel } from '@/components/ui/page-header'
import { Time } from '@/components/ui/time'
import { counted, humanise } from '@/lib/core/wording'
import { shortCommit } from '@/lib/model/change'
import type { ChangeDetails, OtherChange } from '@/lib/repository/changes/get-change'

interface ChangeProps {
  to: ProjectPaths
  change: ChangeDetails
}

export function ChangeView({ to, change }: ChangeProps): ReactNode {
  return (
    <PageBody>
      <article aria-label="Change" className="space-y-7">
        <header className="space-y-2">
          <h1 dir="auto" className="text-xl font-semibold tracking-tight wrap-anywhere">
            {change.title}
          </h1>
          <Facts change={change} />
        </header>
        <Reverts to={to} change={change} />
        {change.body && (
          <p dir="auto" className="leading-relaxed wrap-anywhere whitespace-pre-wrap">
            {change.body}
          </p>
        )}
        <Issues to={to} change={change} />
        <Files to={to} change={change} />
      </article>
    </PageBody>
  )
}

function Facts({ change }: Pick<ChangeProps, 'change'>): ReactNode {
  const { pullRequest, links, branch } = change
  const request = `Pull request #${pullRequest}`
  return (
    <div className="flex flex-wrap items-center gap-2">
      {change.position === null && <Badge tone="warn">Not merged</Badge>}
      {change.isByBot && <Badge>By a bot</Badge>}
      {change.isBulk && <Badge>Bulk change</Badge>}
      <p className="wrap-anywhere text-muted">
        <bdi>{change.author}</bdi> · <Time value={change.committedAt} withTime />
        {pullRequest && ' · '}
        {links?.pullRequest ? (
          <a href={links.pullRequest} target="_blank" rel="noreferrer" className="underline">
            {request}
          </a>
        ) : (
          pullRequest && request
        )}
        {branch && ` · Branch ${branch}`}
      </p>
    </div>
  )
}

function Reverts({ to, change: { revert, reverted, isPartlyReverted } }: ChangeProps): ReactNode {
  const linkTo = ({ commit, title }: OtherChange): ReactNode => (
    <Link prefetch={false} href={to.change(commit)} className="font-medium underline">
      {shortCommit(commit)} <bdi>{title}</bdi>
    </Link>
  )
  return (
    <>
      {revert && (
        <Callout tone="warn">
          {isPartlyReverted ? 'Partly reverted' : 'Reverted'} by {linkTo(revert)}
        </Callout>
      )}
      {reverted.length > 0 && (
        <Callout>
          {reverted.map((other) => (
            <p key={other.commit}>
              {other.isPartlyReverted ? 'Reverts part of' : 'Reverts'} {linkTo(other)}
            </p>
          ))}
        </Callout>
      )}
    </>
  )
}

function Issues({ to, change: { issues, position, revertedBy } }: ChangeProps): ReactNode {
  if (issues.length === 0) return null
  const fixes = position === null || revertedBy ? 'Meant to fix' : 'Fixes'
  return (
    <section>
      <SectionLabel>Linked issues</SectionLabel>
      <ul aria-label="Linked issues" className="divide-y rounded-lg border">
        {issues.map((issue) => (
          <li key={issue.key}>
            <Link
              prefetch={false}
              href={to.issue(issue.key)}
              className="flex h-9 items-center gap-2.5 px-3 hover:bg-subtle"
            >
              <StateIcon issue={issue} />
              <span dir="auto" className="flex-1 truncate">
                {issue.title}
              </span>
              <span className="max-w-1/2 truncate text-xs text-muted">
                {issue.closes ? fixes : 'Names'} {issue.key}
              </span>
            </Link>
          </li>
        ))}
      </ul>
    </section>
  )
}

function Files({ to, change: { files, fileCount } }: ChangeProps): ReactNode {
  if (files.length === 0) return null
  return (
    <section>
      <SectionLabel>
        {fileCount > files.length && `${files.length} of `}
        {counted(fileCount, 'file')}
      </SectionLabel>
      <ul aria-label="Files" className={LIST}>
        {files.map(({ path, pathThen, oldPath, action }) => (
          <li key={pathThen} className="flex items-baseline justify-between gap-3 text-xs">
            <span className="wrap-anywhere">
              <Link prefetch={false} href={to.code(path)} className="hover:underline">
                <code>{path}</code>
              </Link>
              {pathThen !== path && (
                <span className="text-muted">
                  , then called <code>{pathThen}</code>
                </span>
              )}
            </span>
            <span className="max-w-1/2 shrink-0 text-right wrap-anywhere text-muted">
              {humanise(action)}
              {oldPath && ` from ${oldPath}`}
            </span>
          </li>
        ))}
      </ul>
    </section>
  )
}
