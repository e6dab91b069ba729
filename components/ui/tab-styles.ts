/** For a link with `aria-current` and for a tab with `aria-selected`, which look alike. */
export const TAB =
  '-mb-px flex h-10 items-center gap-1.5 border-b-2 border-transparent font-medium whitespace-nowrap text-muted hover:text-ink aria-selected:border-accent aria-selected:text-ink aria-[current=page]:border-accent aria-[current=page]:text-ink'
