import type { Issue } from '@/lib/db/records/issue'
import { splitDraft } from '@/lib/model/draft-text'
import { ownTextOf } from '@/lib/model/own-text'
import { queryExcerpt } from '@/lib/ranking/query-excerpt'
import type { Subject } from './output'

export function subjectOf(issue: Issue): Subject {
  const body = queryExcerpt(ownTextOf(issue.body))
  return { ...issue, body, createdAt: issue.createdAt.getTime() }
}

export function draftSubject(text: string): Subject {
  return {
    id: '',
    key: 'draft',
    parentKey: null,
    dependencies: [],
    labels: [],
    type: '',
    ...splitDraft(queryExcerpt(ownTextOf(text).trim())),
    createdAt: Date.now(),
  }
}
