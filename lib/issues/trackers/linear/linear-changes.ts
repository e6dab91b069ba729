// Linear cannot list the oldest change first, so no record marks a safe place to go on from. A pass
// reads all that has changed since the last whole pass began, and only its end moves that time.
import { z } from 'zod'
import { isAppError } from '@/lib/core/app-error'
import type { Changes, TrackerIssue } from '../tracker'
import {
  COMMENTS,
  completeIssue,
  inTeam,
  ISSUES,
  onIssues,
  readAll,
  readPage,
  type ListedPage,
  type Listing,
  type Team,
} from './linear-listings'

/** A change may be listed a little later than its date says. */
const OVERLAP_MS = 60_000

const cursorSchema = z.object({
  since: z.string().optional(),
  teamKey: z.string().optional(),
  /** The pass that is under way. `nextSince` takes the place of `since` at its end. */
  pass: z
    .object({
      nextSince: z.string(),
      listing: z.enum(['issues', 'comments']),
      after: z.string().optional(),
    })
    .optional(),
})
type Cursor = z.infer<typeof cursorSchema>

export async function* linearChanges(team: Team, given: object): AsyncIterable<Changes> {
  let cursor = cursorSchema.parse(given)
  let isResuming = true
  do {
    const step = cursor.pass?.listing === 'comments' ? changedComments : changedIssues
    const changes = await step(team, cursor).catch((error: unknown) => {
      // A page's cursor that was kept over a pause may no longer be good.
      const isRefused = isAppError(error, 'invalid') || isAppError(error, 'not-found')
      if (!isResuming || !cursor.pass?.after || !isRefused) throw error
      return step(team, { ...cursor, pass: { ...cursor.pass, after: undefined } })
    })
    isResuming = false
    cursor = changes.cursor
    yield changes
  } while (cursor.pass)
}

type Step = Changes & { cursor: Cursor }

/** Each with all its comments: one that was restored, or moved here, brings old ones. */
async function changedIssues(team: Team, cursor: Cursor): Promise<Step> {
  const page = await changedPage(team, ISSUES, inTeam(team), cursor)
  // A new key for the team renames every issue, and changes the date of none.
  if (cursor.teamKey && cursor.teamKey !== page.teamKey) return changedIssues(team, {})

  const issues: TrackerIssue[] = []
  for (const issue of page.nodes) if (!issue.trashed) issues.push(await completeIssue(team, issue))
  const ids = issues.map(({ id }) => id)
  const comments = ids.length > 0 ? await readAll(team, COMMENTS, onIssues(ids)) : undefined

  const { since } = cursor
  const nextSince = cursor.pass?.nextSince ?? new Date(+page.sentAt - OVERLAP_MS).toISOString()
  const listing = page.next ? 'issues' : 'comments'
  // A first pass has every comment by now.
  const reached: Cursor =
    page.next || since
      ? { since, pass: { nextSince, listing, after: page.next } }
      : { since: nextSince }
  return {
    issues,
    comments: comments?.nodes ?? [],
    leftOut: page.nodes.filter(({ trashed }) => trashed).map(({ id }) => id),
    cursor: { ...reached, teamKey: page.teamKey },
    restUntil: (comments ?? page).restUntil,
  }
}

/** Writing or editing a comment need not change its issue's date. */
async function changedComments(team: Team, cursor: Cursor): Promise<Step> {
  const page = await changedPage(team, COMMENTS, { issue: inTeam(team) }, cursor)
  const { teamKey, pass } = cursor
  return {
    issues: [],
    comments: page.nodes,
    cursor: page.next
      ? { ...cursor, pass: { ...pass!, after: page.next } }
      : { since: pass!.nextSince, teamKey },
    restUntil: page.restUntil,
  }
}

function changedPage<Node>(
  team: Team,
  listing: Listing<Node>,
  filter: object,
  { since, pass }: Cursor,
): Promise<ListedPage<Node>> {
  const changed = since ? { ...filter, updatedAt: { gte: since } } : filter
  return readPage(team, listing, changed, pass?.after)
}
