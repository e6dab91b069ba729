/** A row whose link, marked `data-row`, covers all of it. */
export const ROW =
  'group relative flex h-10 items-center gap-2.5 border-b px-5 hover:bg-subtle has-checked:bg-accent-soft has-[[data-row]:focus-visible]:bg-subtle has-[[data-row]:focus-visible]:shadow-[inset_2px_0_0_var(--accent)]'
export const ROW_LINK = 'truncate font-medium outline-none after:absolute after:inset-0'

/** Moves the focus to the next or previous row, or to the first if none has it. */
export function focusRow(step: 1 | -1): void {
  const rows = [...document.querySelectorAll<HTMLElement>('[data-row]')]
  const current = rows.findIndex((row) => row.closest('li')?.contains(document.activeElement))
  rows[current < 0 ? 0 : current + step]?.focus()
}
