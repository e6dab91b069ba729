// The pieces of Markdown in which a report and a brief name a change.
import { codeSpan } from '@/lib/markdown/escape'
import { shortCommit } from '@/lib/model/change'
import type { DescribedChange } from './described-changes'
import type { Fix } from './issue-fixes'

const FILES_NAMED = 3

export function commitInCode(commit: string): string {
  return codeSpan(shortCommit(commit))
}

/** Such as "2024-03-01, pull request `#45`, not merged". Outside code, a tracker would follow the number. */
export function factsOf({ committedAt, pullRequest, state, revertedBy }: DescribedChange): string {
  const by = revertedBy ? ` by ${commitInCode(revertedBy)}` : ''
  const states = {
    merged: '',
    unmerged: 'not merged',
    reverted: `reverted${by}`,
    'partly-reverted': `partly reverted${by}`,
  }
  return [
    committedAt.slice(0, 10),
    pullRequest && `pull request \`#${pullRequest}\``,
    states[state],
  ]
    .filter(Boolean)
    .join(', ')
}

/** Empty for a change that has no files. */
export function filesOf({ files, fileCount }: DescribedChange): string {
  const named = files.slice(0, FILES_NAMED)
  const more = fileCount > named.length ? ` (+${fileCount - named.length} more)` : ''
  return named.length > 0 ? `${named.map(codeSpan).join(', ')}${more}` : ''
}

/** Such as "fixed by `1a2b3c4`". */
export function fixedBy({ change, closes }: Fix): string {
  return `${closes ? 'fixed by' : 'worked on in'} ${commitInCode(change.id)}`
}
