import type { Access } from '@/lib/access/authorize'
import type { Issue } from '@/lib/db/records/issue'
import { LIKELY, VERY_LIKELY } from '@/lib/model/chance'
import type { Assessment } from '@/lib/model/triage'
import { openContext } from '@/lib/outputs/building/open-context'
import type { HitView } from '@/lib/outputs/building/output'
import { subjectOf } from '@/lib/outputs/building/subject'
import { BUILDERS } from '@/lib/outputs/publishing/prepare-output'

/** Null if no hit is likely to help. The classic rankers give no chance, so this never uses them. */
export async function assessIssue(access: Access, issue: Issue): Promise<Assessment | null> {
  const { context } = await openContext(access, subjectOf(issue), { ranker: 'default' })
  // The issue is what a later one repeats, and its own fix is no news.
  const counts = (kind: Assessment['kind'], { type, key }: HitView): boolean =>
    kind === 'brief'
      ? type === 'entry'
      : type === 'issue' &&
        (context.index.issues.named(key)?.item.createdAt ?? 0) <= context.subject.createdAt

  const found: Assessment[] = []
  for (const kind of ['related', 'brief'] as const) {
    const hits = (await BUILDERS[kind](context)).groups.flatMap((group) => group.hits)
    const chances = hits.flatMap((hit) => (counts(kind, hit) && hit.chance?.value) || [])
    const best = Math.max(0, ...chances)
    const isDuplicate = kind === 'related' && best >= VERY_LIKELY
    if (best >= LIKELY) found.push({ kind, chance: Math.round(100 * best), isDuplicate })
  }
  return found.find(({ isDuplicate }) => isDuplicate) ?? found.sort(byChance)[0] ?? null
}

function byChance(a: Assessment, b: Assessment): number {
  return b.chance - a.chance
}
