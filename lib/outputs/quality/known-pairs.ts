import { NOT_DELETED } from '@/lib/model/issue'
import { readJudgements, standingForEachIssue } from '@/lib/outputs/opinions/judgements'
import type { ProjectIndex } from '@/lib/search/project-index'
import { findDuplicateLinks } from './duplicate-links'

/** The newest of each kind. Each costs a ranking whenever the page is opened. */
const MAX_PAIRS = 300

export interface KnownPair {
  issueId: string
  hitId: string
  isRelevant: boolean
}

export interface KnownPairs {
  duplicates: KnownPair[]
  judgedIssues: KnownPair[]
  judgedEntries: KnownPair[]
}

/** Pairs whose answer people or agents have given, less those that could not be served now. */
export async function listKnownPairs(projectId: string, index: ProjectIndex): Promise<KnownPairs> {
  const judgementsOf = async (column: 'hitEntryId' | 'hitIssueId'): Promise<KnownPair[]> => {
    const where = { projectId, issue: NOT_DELETED, [column]: { not: null }, wrongVersion: null }
    return standingForEachIssue(await readJudgements(where, MAX_PAIRS)).flatMap(
      ({ issueId, hitId, answer }) =>
        issueId && index.issues.get(issueId)
          ? { issueId, hitId, isRelevant: answer === 'useful' }
          : [],
    )
  }

  const links = await findDuplicateLinks(projectId, index.issues, MAX_PAIRS)
  const duplicates = links.map(({ later, earlier }) => ({
    issueId: later.id,
    hitId: earlier.id,
    isRelevant: true,
  }))
  const judgedEntries = (await judgementsOf('hitEntryId')).filter(
    ({ hitId }) => index.entries.get(hitId)?.isServed,
  )
  return {
    duplicates: onceEach(duplicates),
    judgedIssues: (await judgementsOf('hitIssueId')).filter(({ hitId }) => index.issues.get(hitId)),
    judgedEntries,
  }
}

function onceEach(pairs: KnownPair[]): KnownPair[] {
  return pairs.filter(
    ({ issueId, hitId }, at) =>
      pairs.findIndex((other) => other.issueId === issueId && other.hitId === hitId) === at,
  )
}
