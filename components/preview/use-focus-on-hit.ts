import { useLayoutEffect, useRef, type FocusEvent } from 'react'

/**
 * An `onFocus` for the preview. A control goes when its hit moves in or out of the text, or is
 * closed. The focus then follows the hit, so that the keyboard does not start again from the top.
 */
export function useFocusOnHit(): (event: FocusEvent<HTMLElement>) => void {
  const latest = useRef<{ control: Element; preview: Element; hit?: string }>(null)

  useLayoutEffect(() => {
    if (!latest.current) return
    const { control, preview, hit = '' } = latest.current
    if (control.isConnected || document.activeElement !== document.body) return
    latest.current = null
    const next =
      preview.querySelector<HTMLElement>(`[data-hit="${CSS.escape(hit)}"] button`) ??
      preview.querySelector<HTMLElement>('[role=tab][aria-selected=true]')
    next?.focus({ preventScroll: true })
    if (next?.matches(':focus-visible')) next.scrollIntoView({ block: 'nearest' })
  })

  return ({ target: control, currentTarget: preview }) => {
    const hit = control.closest<HTMLElement>('[data-hit]')?.dataset.hit
    // A dialog or a menu gives the focus back by itself.
    latest.current = preview.contains(control) ? { control, preview, hit } : null
  }
}
