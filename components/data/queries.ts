import type { AccessLevel } from '@/lib/access/permissions'
import type { Page } from '@/lib/core/paging'
import type { IssueListItem } from '@/lib/issues/list-issues'
import type { EntryListItem } from '@/lib/knowledge/library/list-entries'
import type { SimilarEntry } from '@/lib/knowledge/merging/similar-entries'
import type { ConsideredChange } from '@/lib/knowledge/review/review-schemas'
import type { EntryContent } from '@/lib/model/entry'
import type { Ranker } from '@/lib/model/project-settings'
import type { InspectionRequest } from '@/lib/outputs/building/report-schemas'
import type { Inspection } from '@/lib/outputs/inspecting/inspect-hit'
import type { HitDetails } from '@/lib/outputs/previewing/get-hit-details'
import type { Rule } from '@/lib/model/triage'
import type { Impact } from '@/lib/outputs/previewing/impact'
import type { DraftOutputs } from '@/lib/outputs/previewing/preview-draft'
import type { Preview } from '@/lib/outputs/previewing/preview-output'
import type { Quality } from '@/lib/outputs/quality/measure-quality'
import type { ChangeListItem } from '@/lib/search/list-changes'
import type { FacetValue } from '@/lib/search/list-facet'
import type { MeaningState } from '@/lib/search/meaning-state'
import type { SearchResult } from '@/lib/search/quick-search'
import type { Trial } from '@/lib/workflows/triage/try-rule'
import { queryString, request, type QueryParams } from './request'

const LONG_BACKLOG = 1000

interface Query<Data> {
  queryKey: string[]
  queryFn(context: { signal: AbortSignal }): Promise<Data>
}

function route<Data>(name: string): (project: string, params: QueryParams) => Query<Data> {
  return (project, params) => ({
    queryKey: [project, name, queryString(params)],
    queryFn: async ({ signal }) =>
      (await request(project, name, params, { signal })).json() as Promise<Data>,
  })
}

/** For a read whose input is too long for an address. */
function postedRoute<Input, Data>(name: string): (project: string, input: Input) => Query<Data> {
  return (project, input) => {
    const body = JSON.stringify(input)
    return {
      queryKey: [project, name, body],
      queryFn: async ({ signal }) =>
        (
          await request(project, name, {}, { method: 'POST', body, signal })
        ).json() as Promise<Data>,
    }
  }
}

/** Every read that the browser makes by itself. Keys start with the project, then the route. */
export const queries = {
  entries: route<Page<EntryListItem>>('entries'),
  issues: route<Page<IssueListItem>>('issues'),
  changes: route<Page<ChangeListItem>>('changes'),
  facets: route<FacetValue[]>('facets'),
  preview: route<Preview>('preview'),
  hit: route<HitDetails>('hit'),
  search: route<Record<'entries' | 'issues' | 'changes', SearchResult[]> & { files: string[] }>(
    'search',
  ),
  accessLevel: route<{ standing: AccessLevel; failing: string[] }>('standing'),
  quality: route<Quality>('quality'),
  inspect: postedRoute<InspectionRequest, Inspection>('inspect'),
  impact: postedRoute<ConsideredChange, Impact>('impact'),
  ruleTrial: postedRoute<Rule, Trial[]>('rule-trial'),
  similar: postedRoute<{ content: EntryContent }, SimilarEntry[]>('similar'),
  draft: postedRoute<{ text: string; ranker: Ranker; adjustments: QueryParams }, DraftOutputs>(
    'draft',
  ),
}

/** A `refetchInterval` that keeps asking for as long as the index, or a model, is catching up. */
export function whileIndexing(query: {
  state: { data?: { isIndexing: boolean; isJudging?: boolean; meaning?: MeaningState } }
}): number | false {
  const { isIndexing, isJudging, meaning } = query.state.data ?? {}
  if (isIndexing) return 500
  if (meaning?.status !== 'indexing') return isJudging ? 2000 : false
  return meaning.waiting > LONG_BACKLOG ? 10_000 : 1000
}
