import type { JsonObject } from '@/lib/formats/format'
import type { EntryPut } from '@/lib/formats/writer'
import type { PatchSummary } from './export-model'
import type { RepositoryStore } from './repository-stores'

export interface StorePlan {
  store: RepositoryStore
  puts: EntryPut[]
  removals: JsonObject[]
}

export interface PatchPlan extends PatchSummary {
  stores: StorePlan[]
}
