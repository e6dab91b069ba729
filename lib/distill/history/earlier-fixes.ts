// Finds a fault that was fixed twice.
import { DAY_MS } from '@/lib/core/time'
import { db } from '@/lib/db/client'
import { roleOf } from '@/lib/ranking/files/roles'
import { startingWith } from '@/lib/repository/changes/find-change'
import { shareFoundIn, subjectTerms } from '../subject-terms'
import { CAME_BACK } from './commit-cues'
import { readSubject } from './read-message'
import { findChange, pathsToday, type ReadChange } from './stored-changes'

interface Fix {
  id: string
  position: number
  terms: Set<string>
}

/** The share of each title's terms that the other has, if they name the same fault. */
const SAME_FAULT = 0.7
const LEAST_TERMS = 4
/** Sooner than this, the second fix only finishes the first. */
const LEAST_GAP_MS = DAY_MS
const MAX_TRIED = 5

/** The fixes of a history, by the terms of their titles. */
export class Fixes {
  private readonly byTerm = new Map<string, Fix[]>()

  add({ id, position, title }: ReadChange): void {
    const fix = { id, position, terms: termsOfTitle(title) }
    if (fix.terms.size < LEAST_TERMS) return
    for (const term of fix.terms) {
      const shelf = this.byTerm.get(term)
      if (shelf) shelf.push(fix)
      else this.byTerm.set(term, [fix])
    }
  }

  /** The ids of the earlier ones with much the same title. */
  like({ position, title }: ReadChange): string[] {
    const terms = termsOfTitle(title)
    // A title that has most of the terms has one of the rarest few.
    const shelves = [...terms]
      .map((term) => this.byTerm.get(term) ?? [])
      .sort((a, b) => a.length - b.length)
      .slice(0, Math.floor(terms.size * (1 - SAME_FAULT)) + 1)
    const isAlike = (fix: Fix): boolean =>
      Math.min(shareFoundIn(terms, fix.terms), shareFoundIn(fix.terms, terms)) >= SAME_FAULT
    return [...new Set(shelves.flat())]
      .filter((fix) => fix.position < position && isAlike(fix))
      .map(({ id }) => id)
  }
}

/** One that it names as not enough, that closed the same issue, or that has much the same title. */
export async function earlierFixOf(
  projectId: string,
  change: ReadChange,
  fixes: Fixes,
): Promise<ReadChange | null> {
  const ids = [
    ...(await namedAsNotEnough(projectId, change)),
    ...(await closingTheSame(projectId, change)),
    ...fixes.like(change),
  ]
  for (const id of ids.slice(0, MAX_TRIED)) {
    const earlier = await findChange(id)
    if (earlier && cameBefore(earlier, change) && (await shareSource(earlier, change)))
      return earlier
  }
  return null
}

async function namedAsNotEnough(projectId: string, { body }: ReadChange): Promise<string[]> {
  const [named] = /\b[0-9a-f]{7,40}\b/.exec(CAME_BACK.exec(body)?.[0] ?? '') ?? []
  if (!named) return []
  const where = { projectId, commit: startingWith(named) }
  const id =
    (await db().change.findFirst({ where, select: { id: true } }))?.id ??
    (await db().branchCommit.findFirst({ where }))?.changeId
  return id ? [id] : []
}

async function closingTheSame(projectId: string, { id }: ReadChange): Promise<string[]> {
  const own = await db().changeReference.findMany({ where: { changeId: id, kind: 'closes' } })
  // "Fix off-by-one" looks like closing an issue of that name.
  const issues = own.map(({ target }) => target).filter((target) => /\d/.test(target))
  const others = await db().changeReference.findMany({
    where: { projectId, kind: 'closes', target: { in: issues }, changeId: { not: id } },
    take: MAX_TRIED,
  })
  return others.map(({ changeId }) => changeId)
}

/** A copy, such as a cherry-pick, is the same fix. */
function cameBefore(earlier: ReadChange, later: ReadChange): boolean {
  return (
    earlier.position < later.position &&
    Number(later.committedAt) - Number(earlier.committedAt) >= LEAST_GAP_MS &&
    (earlier.title !== later.title || earlier.body !== later.body)
  )
}

async function shareSource(...pair: [ReadChange, ReadChange]): Promise<boolean> {
  const [one = [], other = []] = await Promise.all(pair.map(pathsToday))
  return one.some((path) => roleOf(path) === 'source' && other.includes(path))
}

function termsOfTitle(title: string): Set<string> {
  return subjectTerms(readSubject(title).subject.replace(/\b(?:fix\w*|again)\b/gi, ''))
}
