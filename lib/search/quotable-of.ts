import type { Entry } from '@/lib/db/records/entry'
import type { Quotable } from '@/lib/ranking/quoting/quote-advice'
import type { ProjectIndex } from './project-index'

/** An entry with no body has its advice in its artifacts. */
export function quotableOf(index: ProjectIndex, entry: Entry): Quotable {
  return { ...entry, body: entry.body || index.artifactTextOf(entry) }
}
