import { unique } from '@/lib/core/lists'
import { foldIssueKey } from './issue'

export interface NamedIssue {
  key: string
  sourceId: string | null
  sourceFormat: string | null
  url: string | null
}

/** What a commit may call an issue. `gh-12` is not ticket 12 of a tracker that came before GitHub. */
export function namesInCommits({ key, sourceId, sourceFormat, url }: NamedIssue): string[] {
  const names = [key.replace(/^#/, '')]
  const isNumber = /^\d+$/.test(sourceId ?? '')
  if (sourceId && !isNumber) names.push(sourceId)
  if (isNumber && sourceFormat?.startsWith('github')) names.push(sourceId!, `gh-${sourceId}`)
  const [, repository, number] = /([^/]+\/[^/]+)\/(?:-\/)?issues\/(\d+)$/.exec(url ?? '') ?? []
  if (repository) names.push(`${repository}#${number}`)
  return unique(names.map(foldIssueKey))
}
