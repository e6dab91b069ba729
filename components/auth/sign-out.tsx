'use client'

import type { ReactNode } from 'react'
import { signOutAction } from '@/app/(gate)/actions'
import { toastError, useAction } from '@/components/data/use-action'
import { Button } from '@/components/ui/button'

export function useSignOut(): () => void {
  const { mutate } = useAction(signOutAction, {
    // A full load, so that nothing of this person's stays in the browser's caches.
    onSuccess: () => location.replace(new URL('/sign-in', location.origin)),
    onError: toastError,
  })
  return () => mutate()
}

export function SignOutButton(): ReactNode {
  return (
    <Button variant="ghost" onClick={useSignOut()}>
      Sign out
    </Button>
  )
}
