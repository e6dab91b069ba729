import { isAppError } from '@/lib/core/app-error'
import { shorten } from '@/lib/core/wording'
import type { Entry } from '@/lib/db/records/entry'
import { listAnchors, type ListedAnchor } from '@/lib/knowledge/anchors/list-anchors'
import type { Drift } from '@/lib/model/anchor'
import type { Project } from '@/lib/model/project'
import { openCode } from '@/lib/repository/names/open-code'
import { toShownDiff, type ShownDiff } from '@/lib/repository/shown-diff'
import { diffOfAnchor } from './drift-diff'

export interface ExplainedDrift extends Drift {
  /** Null once the repository has been disconnected. */
  anchor: ListedAnchor | null
  /** A line of the entry that has it. */
  citedIn: string | null
  diff: ShownDiff
}

/** Each takes several calls of git, and nobody reads more. */
const MOST_DIFFS = 12
const AROUND_A_NAME = 100

/** The gravest first. What the repository cannot show has an empty diff. */
export async function explainDrift(project: Project, entry: Entry): Promise<ExplainedDrift[]> {
  if (entry.drift.length === 0) return []
  const anchors = await listAnchors(entry)
  const code = await openCode(project).catch(unreadable)
  const explained = entry.drift.map(async (drift, at) => {
    const anchor = anchors.find(({ name, state }) => name === drift.name && state === drift.state)
    const diff =
      code && anchor && at < MOST_DIFFS ? await diffOfAnchor(code, anchor).catch(unreadable) : null
    return {
      ...drift,
      anchor: anchor ?? null,
      citedIn: lineWith(entry, drift.name),
      diff: toShownDiff(diff ?? ''),
    }
  })
  return Promise.all(explained)
}

/** Its advice first, since that is what is served. */
function lineWith({ guidance, summary, body, snippet }: Entry, name: string): string | null {
  const text = [guidance, summary, body, snippet].join('\n')
  const isWhole = (at: number): boolean =>
    !/\w/.test(text.charAt(at - 1) + text.charAt(at + name.length))
  let at = text.indexOf(name)
  while (at >= 0 && !isWhole(at)) at = text.indexOf(name, at + 1)
  if (at < 0) return null
  const before = text.slice(text.lastIndexOf('\n', at) + 1, at).trimStart()
  const lead = before.length > AROUND_A_NAME ? `…${before.slice(-AROUND_A_NAME)}` : before
  return lead + name + shorten(text.slice(at + name.length).split('\n', 1)[0]!, AROUND_A_NAME)
}

function unreadable(error: unknown): null {
  if (isAppError(error)) return null
  throw error
}
