// Teams copy their rules from one tool's file to the next, and from package to package.
import { LIMITS } from '@/lib/core/limits'
import { groupBy, unique } from '@/lib/core/lists'
import type { EntryRecord } from '../format'

/** Equal for two copies of a text, whatever their emphasis, wrapping and full stops. */
export function wordingOf(text: string): string {
  return text.toLowerCase().replace(/[\s*_`.,:;]+/g, '')
}

/** Keeps the copy that is nearest the root, and gives it the files of them all. */
export function withEachRuleOnce<Store extends { path: string; entries: EntryRecord[] }>(
  stores: Store[],
): Store[] {
  const depthOf = ({ path }: Store): number => (path === '.' ? 0 : path.split('/').length)
  const rules = stores.toSorted((a, b) => depthOf(a) - depthOf(b)).flatMap(({ entries }) => entries)
  const kept = new Map<EntryRecord, EntryRecord>()
  for (const copies of groupBy(rules, ({ content }) => wordingOf(content.guidance!)).values())
    kept.set(copies[0]!, united(copies))
  return stores.map((store) => ({
    ...store,
    entries: store.entries.flatMap((rule) => kept.get(rule) ?? []),
  }))
}

function united(copies: EntryRecord[]): EntryRecord {
  const scopes = copies.map(({ content }) => content.files ?? [])
  const everywhere = copies.find(({ content }) => content.files?.length === 0)
  const first = everywhere ?? copies[0]!
  const files = everywhere ? [] : unique(scopes.flat()).slice(0, LIMITS.listItems)
  return { ...first, content: { ...first.content, files } }
}
