import Link from 'next/link'
import type { ReactNode } from 'react'
import { useProject } from '@/components/project/project-context'
import { counted } from '@/lib/core/wording'
import type { HitGroup } from '@/lib/outputs/building/output'
import type { OutputView } from '@/lib/outputs/previewing/preview-output'

interface Reason {
  text: string
  next?: { href: string; label: string } | false
}

/** For each kind of thing that the text has none of: why, and the next step. */
export function NoHits({ output }: { output: OutputView }): ReactNode {
  const { groups, fixes = [] } = output
  const fruitless = groups.filter((group) => {
    const alike = groups.filter(({ searched }) => searched === group.searched)
    if (group.searched === 'changes' && fixes.length > 0) return false
    return alike[0] === group && alike.every(({ hits }) => hits.length === 0)
  })
  if (fruitless.length === 0 || output.isIndexing) return null
  return (
    <div className="space-y-1 rounded-lg border border-dashed border-line-strong px-3 py-2.5 text-muted">
      {fruitless.map((group) => (
        <WhyNone key={group.searched} group={group} output={output} />
      ))}
    </div>
  )
}

/** Tells "nothing to search" from "nothing matched". */
function WhyNone({ group, output }: { group: HitGroup; output: OutputView }): ReactNode {
  const { text, next } = useReason(group, output)
  return (
    <p>
      {text}{' '}
      {next && (
        <Link href={next.href} className="text-accent underline underline-offset-2">
          {next.label}
        </Link>
      )}
    </p>
  )
}

function useReason({ searched, searchedCount }: HitGroup, { hasRepository }: OutputView): Reason {
  const { can, paths } = useProject()
  if (searchedCount > 0) {
    const nouns = {
      entries: ['entry', 'entries'],
      issues: ['other issue', 'other issues'],
      files: ['file', 'files'],
      changes: ['change', 'changes'],
    } as const
    const [one, many] = nouns[searched]
    const search = { entries: paths.library, issues: paths.issues, files: null, changes: null }[
      searched
    ]
    return {
      text: `Cairn looked through ${counted(searchedCount, one, many)}, and chose none.`,
      next: search !== null && { href: search, label: 'Search them yourself' },
    }
  }
  if (searched === 'entries') {
    if (!can['entry.import'])
      return { text: 'The library has no entries to serve yet. A lead can add them.' }
    return {
      text: 'The library has no entries to serve yet.',
      next: { href: paths.import, label: 'Import knowledge' },
    }
  }
  if (searched === 'issues') {
    return {
      text: 'There are no other issues yet.',
      next: can['issue.import'] && { href: paths.import, label: 'Import issues' },
    }
  }
  if (hasRepository) {
    return {
      text: 'No files have been read from the repository yet.',
      next: { href: paths.settings, label: 'See its status' },
    }
  }
  if (!can['repository.connect'])
    return { text: 'No repository is connected. An admin can connect one.' }
  return {
    text: 'No repository is connected.',
    next: { href: `${paths.settings}#repository`, label: 'Connect one' },
  }
}
