import { ChevronRight, Sprout } from 'lucide-react'
import Link from 'next/link'
import type { ReactNode } from 'react'
import { ACTION_LABELS } from '@/components/lists/queue-styles'
import type { ProjectPaths } from '@/components/project/paths'
import { ButtonLink } from '@/components/ui/button'
import { Callout } from '@/components/ui/callout'
import { EmptyState } from '@/components/ui/empty-state'
import { counted } from '@/lib/core/wording'
import { formatConfidence } from '@/lib/model/confidence'
import { OUTPUT_NAMES } from '@/lib/model/output-kinds'
import { WEAKNESS_WORDS } from '@/lib/model/weak-guidance'
import type { ProjectCounts } from '@/lib/workflows/overview/count-contents'
import type { Overview } from '@/lib/workflows/overview/get-overview'

const SHOWN = 4

interface Task {
  title: string
  note: string
  href: string
}

interface TaskGroup {
  /** What to do, with how many. */
  heading: string
  count: number
  /** Where the rest are. Without it, they fold out here. */
  href?: string
  tasks: Task[]
}

interface AttentionProps {
  to: ProjectPaths
  overview: Overview
  counts: ProjectCounts
  canImport?: boolean
}

/** What to do today, the most pressing first. */
export function Attention({ to, overview, counts, canImport }: AttentionProps): ReactNode {
  const groups = groupsOf(to, overview, counts).filter(({ count }) => count > 0)
  if (groups.length > 0) return groups.map((group) => <Tasks key={group.heading} {...group} />)
  if (counts.activeEntries > 0)
    return (
      <Callout tone="good">
        Nothing is waiting, stale or duplicated. The library is in good order.
      </Callout>
    )
  return (
    <EmptyState
      icon={Sprout}
      title="No knowledge yet"
      actions={
        canImport && (
          <ButtonLink variant="primary" href={to.import}>
            Import your repository
          </ButtonLink>
        )
      }
    >
      Once there are entries, this page shows what needs reviewing, verifying and merging.
    </EmptyState>
  )
}

export async function UncoveredIssues({
  to,
  issues,
}: {
  to: ProjectPaths
  issues: Promise<{ key: string; title: string }[] | null>
}): Promise<ReactNode> {
  const uncovered = await issues
  if (!uncovered)
    return (
      <p className="text-muted">
        Cairn is still indexing; open issues that no entry covers will be listed here.
      </p>
    )
  const tasks = uncovered.map(({ key, title }) => ({ title, note: key, href: to.issue(key) }))
  return (
    tasks.length > 0 && (
      <Tasks
        heading={`No knowledge covers ${counted(tasks.length, 'recent open issue')}`}
        count={tasks.length}
        tasks={tasks}
      />
    )
  )
}

function groupsOf(to: ProjectPaths, overview: Overview, counts: ProjectCounts): TaskGroup[] {
  const entries = (count: number): string => counted(count, 'entry', 'entries')
  const { falling, missingFiles, overCap, outdatedCount, weakGuidanceCount } = overview
  return [
    {
      heading: `Verify ${entries(counts.unverified)}`,
      count: counts.unverified,
      href: to.verify,
      tasks: overview.unverified.map(({ key, title, reason }) => ({
        title,
        note: reason,
        href: to.verifyEntry(key),
      })),
    },
    {
      heading: `Review ${counted(counts.proposals, 'proposal')}`,
      count: counts.proposals,
      href: to.review,
      tasks: overview.proposals.map(({ key, title, action }) => ({
        title,
        note: ACTION_LABELS[action],
        href: to.proposal(key),
      })),
    },
    {
      heading: `Republish ${counted(outdatedCount, 'outdated publication')}`,
      count: outdatedCount,
      href: `${to.issues}?publication=outdated&state=open`,
      tasks: overview.outdated.map(({ key, title, kind }) => ({
        title,
        note: `Republish the ${OUTPUT_NAMES[kind].noun}`,
        href: to.preview(key, kind),
      })),
    },
    {
      heading: `Confirm ${counted(counts.agentVerdicts, 'verdict')} from agents`,
      count: counts.agentVerdicts,
      href: to.agentFeedback,
      tasks: overview.agentVerdicts.map(({ entry, verdict, actorName }) => ({
        title: entry.title,
        note: `${actorName} says that it ${verdict}`,
        href: to.agentFeedback,
      })),
    },
    {
      heading: `Compare ${counted(counts.duplicates, 'likely duplicate')}`,
      count: counts.duplicates,
      href: to.duplicates,
      tasks: overview.duplicates.map(({ entries: [one, other] }) => ({
        title: one.title,
        note: other.title,
        href: to.merge([one.key, other.key]),
      })),
    },
    {
      heading: `Look at ${entries(falling.length)} whose confidence fell this month`,
      count: falling.length,
      tasks: falling.map(({ key, title, confidence, fall }) => ({
        title,
        note: `Down ${formatConfidence(fall)}, to ${formatConfidence(confidence)}`,
        href: `${to.entry(key)}/confidence`,
      })),
    },
    {
      heading: `Update ${entries(missingFiles.length)} whose files are not found`,
      count: missingFiles.length,
      tasks: missingFiles.map(({ key, title, files }) => ({
        title,
        note: files.join(', '),
        href: to.entry(key),
      })),
    },
    {
      heading: `Improve ${entries(weakGuidanceCount)} with weak guidance`,
      count: weakGuidanceCount,
      href: `${to.library}?status=weak-guidance&sort=retention`,
      tasks: overview.weakGuidance.map(({ key, title, weakness }) => ({
        title,
        note: WEAKNESS_WORDS[weakness].label,
        href: to.entry(key),
      })),
    },
    {
      heading: `Trim ${counted(overCap.length, 'collection')} over the cap`,
      count: overCap.length,
      tasks: overCap.map(({ id, name, size, cap }) => ({
        title: name,
        note: `${size} of ${cap}`,
        href: `${to.library}?collection=${id}&sort=retention`,
      })),
    },
  ]
}

function Tasks({ heading, count, href, tasks }: TaskGroup): ReactNode {
  return (
    <section aria-label={heading}>
      <h2 className="mb-2 flex justify-between gap-3 font-semibold">
        {heading}
        {href && count > SHOWN && (
          <Link
            href={href}
            className="shrink-0 text-xs leading-5 font-medium text-accent hover:underline"
          >
            See all
          </Link>
        )}
      </h2>
      <div className="overflow-hidden rounded-lg border">
        <TaskRows tasks={tasks.slice(0, SHOWN)} />
        {tasks.length > SHOWN && (
          <details className="group border-t">
            <summary className="list-none px-3 py-2 text-xs text-muted -outline-offset-2 group-open:hidden hover:text-ink">
              Show {tasks.length - SHOWN} more
            </summary>
            <TaskRows tasks={tasks.slice(SHOWN)} />
          </details>
        )}
      </div>
    </section>
  )
}

function TaskRows({ tasks }: { tasks: Task[] }): ReactNode {
  return (
    <ul className="divide-y">
      {tasks.map(({ title, note, href }) => (
        <li key={href}>
          <Link
            prefetch={false}
            href={href}
            className="flex h-9 items-center gap-3 px-3 -outline-offset-2 hover:bg-subtle"
          >
            <span dir="auto" className="flex-1 truncate">
              {title}
            </span>
            <span className="max-w-[40%] truncate text-xs text-muted">{note}</span>
            <ChevronRight className="-ml-1.5 size-3.5 shrink-0 text-muted" />
          </Link>
        </li>
      ))}
    </ul>
  )
}
