import { toast } from 'sonner'

let offer: { toastId: string | number; undo: (() => void) | undefined } | undefined

/** Says what was done, with Undo if there is one. It replaces the last such toast, so that `Z` has one meaning. */
export function toastWithUndo(
  message: string,
  undo: (() => void) | undefined,
  { duration }: { duration?: number } = {},
): void {
  withdrawUndo()
  const toastId = toast(message, {
    duration,
    action: undo && { label: 'Undo', onClick: undoLatest },
  })
  offer = { toastId, undo }
}

/** Only while its toast shows. */
export function undoLatest(): void {
  const latest = offer
  const isShown = toast.getToasts().some(({ id }) => id === latest?.toastId)
  withdrawUndo()
  if (isShown && latest?.undo) latest.undo()
  else toastWithUndo('No Undo is on offer now', undefined)
}

/** For when the next step has begun, and `Z` would be taken to undo that one. */
export function withdrawUndo(): void {
  if (offer) toast.dismiss(offer.toastId)
}
