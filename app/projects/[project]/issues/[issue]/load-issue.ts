import { cache } from 'react'
import { getIssue, type IssueDetails } from '@/lib/issues/get-issue'
import { decodeSegment, orNotFound, pageAccess } from '@/lib/web/pages'

/** Cached, so that a page and its title share one read. */
export const loadIssue = cache(async (project: string, issue: string): Promise<IssueDetails> =>
  orNotFound(getIssue(await pageAccess(project), decodeSegment(issue))),
)
