'use client'

import type { ReactNode } from 'react'

/** Brings its parent into view when it appears: the first marked words in it, if it has any. */
export function ScrollHere(): ReactNode {
  return <span hidden ref={scrollToParent} />
}

/** The same for the open row of a list, which moves no more than it must. */
export function KeepInView(): ReactNode {
  return <span hidden ref={revealParent} />
}

function revealParent(element: HTMLElement | null): void {
  element?.parentElement?.scrollIntoView({ block: 'nearest' })
}

function scrollToParent(element: HTMLElement | null): void {
  const parent = element?.parentElement
  // After the router has scrolled the new page to its top.
  requestAnimationFrame(() =>
    (parent?.querySelector('mark') ?? parent)?.scrollIntoView({ block: 'center' }),
  )
}
