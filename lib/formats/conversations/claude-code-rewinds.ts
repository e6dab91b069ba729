import { groupBy } from '@/lib/core/lists'
import type { JsonObject } from '../format'

/**
 * The records of the branches that the user rewound. Records form a tree, but parallel tool calls
 * fork it too, and compaction cuts it, so the way up from the last record would miss real turns.
 * Only two prompts that answer the same message show a rewind.
 */
export function rewoundRecords(
  records: JsonObject[],
  isPrompt: (record: JsonObject) => boolean,
): Set<JsonObject> {
  const parents = new Map<JsonObject, JsonObject | undefined>()
  /** The nearest message above each record, past hooks' and the system's records. */
  const follows = new Map<JsonObject, unknown>()
  const byId = new Map<unknown, JsonObject>()
  let previous: JsonObject | undefined
  for (const record of records) {
    const parentId = record.parentUuid ?? record.logicalParentUuid ?? null
    // One that is outside the tree goes with the record before it.
    const parent = record.uuid ? byId.get(parentId) : previous
    parents.set(record, parent)
    follows.set(record, parent && !isLandmark(parent) ? follows.get(parent) : (parent ?? parentId))
    if (record.uuid) byId.set(record.uuid, (previous = record))
  }

  // Where the last message of each record's branch is in the file.
  const ends = new Map<JsonObject, number>()
  for (const [at, record] of [...records.entries()].reverse()) {
    if (!isLandmark(record) && !ends.has(record)) continue
    for (const one of [record, parents.get(record)])
      if (one) ends.set(one, Math.max(ends.get(one) ?? 0, ends.get(record) ?? at))
  }

  const answered = new Set(follows.values())
  // In a log with no links, every prompt follows nothing.
  const prompts = records.filter(
    (record) => isPrompt(record) && (follows.get(record) !== null || answered.has(record)),
  )
  const rewound = new Set(
    [...groupBy(prompts, (prompt) => follows.get(prompt)).values()].flatMap((rivals) =>
      rivals.toSorted((a, b) => ends.get(b)! - ends.get(a)!).slice(1),
    ),
  )
  for (const [record, parent] of parents) if (parent && rewound.has(parent)) rewound.add(record)
  return rewound
}

function isLandmark({ type, subtype, isMeta }: JsonObject): boolean {
  return type === 'assistant' || (type === 'user' && !isMeta) || subtype === 'compact_boundary'
}
