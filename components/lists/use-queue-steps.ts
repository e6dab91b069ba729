import { useRouter } from 'next/navigation'
import { useShortcuts } from '@/components/keyboard/use-shortcuts'

/** J and K open the next and the previous item of a queue. */
export function useQueueSteps(
  keys: string[],
  openKey: string,
  pathOf: (key: string, place: number) => string,
): void {
  const router = useRouter()
  const step = (by: number): void => {
    const place = keys.indexOf(openKey) + by
    if (keys[place]) router.replace(pathOf(keys[place], place))
  }
  useShortcuts({ j: () => step(1), k: () => step(-1) })
}
