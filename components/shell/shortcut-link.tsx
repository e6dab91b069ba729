'use client'

import { useRouter } from 'next/navigation'
import type { ReactNode } from 'react'
import { ButtonLink, type ButtonLinkProps } from '@/components/ui/button'
import { useShortcuts } from './use-shortcuts'

/** A button that a single key also follows. */
export function ShortcutLink({
  shortcut,
  ...props
}: ButtonLinkProps & { href: string; shortcut: string }): ReactNode {
  const router = useRouter()
  useShortcuts({ [shortcut]: () => router.push(props.href) })
  return (
    <ButtonLink
      aria-keyshortcuts={shortcut}
      title={`Shortcut: ${shortcut.toUpperCase()}`}
      {...props}
    />
  )
}
