import { useSyncExternalStore } from 'react'

const subscribeToNothing = (): (() => void) => () => {}

/** False on the server and during hydration; true once the browser's own state may be read. */
export function useIsHydrated(): boolean {
  return useSyncExternalStore(
    subscribeToNothing,
    () => true,
    () => false,
  )
}
