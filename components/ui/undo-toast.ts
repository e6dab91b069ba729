import { toast } from 'sonner'

let offer: { toastId: string | number; undo(): void } | undefined

/** Says what was done, with Undo. It replaces the last such toast, so that `Z` has one meaning. */
export function toastWithUndo(
  message: string,
  undo: () => void,
  { duration }: { duration?: number } = {},
): void {
  withdrawUndo()
  const toastId = toast(message, { duration, action: { label: 'Undo', onClick: undoLatest } })
  offer = { toastId, undo }
}

/** Does nothing once the toast has gone. */
export function undoLatest(): void {
  const latest = offer
  if (!latest || !toast.getToasts().some(({ id }) => id === latest.toastId)) return
  withdrawUndo()
  latest.undo()
}

/** For when the next step has begun, and `Z` would be taken to undo that one. */
export function withdrawUndo(): void {
  if (offer) toast.dismiss(offer.toastId)
}
