import {
  ArrowDownUp,
  BookOpen,
  CircleDot,
  FlaskConical,
  FolderTree,
  Gauge,
  GitCommitHorizontal,
  Inbox,
  LayoutDashboard,
  ListChecks,
  MessagesSquare,
  Plug,
  Settings,
  type LucideIcon,
} from 'lucide-react'
import { useProject } from '@/components/project/project-context'
import type { ProjectCounts } from '@/lib/workflows/overview/count-contents'

export interface Destination {
  label: string
  href: string
  /** Other addresses that belong to it. */
  alsoAt?: string[]
  icon: LucideIcon
  /** The key that follows G. */
  key: string
  count?: { of: keyof ProjectCounts; meaning: string }
}

/** The screens that the sidebar, the palette and the shortcuts all lead to. */
export function useDestinations(): Destination[] {
  const { paths, can } = useProject()
  return [
    { label: 'Overview', href: paths.overview, icon: LayoutDashboard, key: 'o' },
    {
      label: 'Review',
      href: paths.review,
      icon: Inbox,
      key: 'r',
      count: { of: 'proposals', meaning: 'waiting' },
    },
    {
      label: 'Triage',
      href: paths.triage,
      icon: ListChecks,
      key: 't',
      count: { of: 'triage', meaning: 'waiting' },
    },
    {
      label: 'Library',
      href: paths.library,
      icon: BookOpen,
      key: 'l',
      count: { of: 'activeEntries', meaning: 'active' },
    },
    {
      label: 'Issues',
      href: paths.issues,
      icon: CircleDot,
      key: 'i',
      count: { of: 'openIssues', meaning: 'open' },
    },
    { label: 'Code', href: paths.code(), icon: FolderTree, key: 'f' },
    { label: 'Changes', href: paths.changes, icon: GitCommitHorizontal, key: 'h' },
    { label: 'Conversations', href: paths.conversations, icon: MessagesSquare, key: 'c' },
    { label: 'Playground', href: paths.playground, icon: FlaskConical, key: 'p' },
    { label: 'Quality', href: paths.quality, icon: Gauge, key: 'q' },
    {
      label: can['issue.import'] ? 'Import and export' : 'Export',
      href: can['issue.import'] ? paths.import : paths.export,
      alsoAt: [paths.export, paths.patch],
      icon: ArrowDownUp,
      key: 'm',
    },
    { label: 'Connect your agent', href: paths.connect, icon: Plug, key: 'a' },
    { label: 'Settings', href: paths.settings, icon: Settings, key: 's' },
  ]
}
