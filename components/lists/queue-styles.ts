import type { ProposalAction } from '@/lib/knowledge/proposals/proposal-model'

/** A queue on the left, and the open item on the right; on a narrow screen, one above the other. */
export const QUEUE = {
  frame: 'flex min-h-0 flex-1 flex-col lg:grid lg:grid-cols-[19rem_minmax(0,1fr)] lg:grid-rows-1',
  side: 'flex max-h-40 shrink-0 flex-col border-b lg:max-h-none lg:border-r lg:border-b-0',
  group: 'flex justify-between border-b bg-subtle px-4 py-1.5 text-xs font-medium text-muted',
  row: 'relative flex gap-2.5 border-b px-4 py-2.5 hover:bg-subtle has-aria-[current=true]:bg-accent-soft',
  link: 'line-clamp-2 font-medium wrap-anywhere outline-none after:absolute after:inset-0 after:-outline-offset-2 after:outline-accent focus-visible:after:outline-2',
  main: 'flex min-h-0 min-w-0 flex-1 flex-col',
  detail: 'relative min-h-0 flex-1 overflow-y-auto px-5 py-6 -outline-offset-2 lg:px-8',
  bar: 'flex shrink-0 flex-wrap items-center gap-1.5 border-t px-3 py-3 sm:gap-2 sm:px-5',
}

export const ACTION_LABELS: Record<ProposalAction, string> = {
  create: 'New entry',
  update: 'Change',
  merge: 'Merge',
  archive: 'Archive',
}
