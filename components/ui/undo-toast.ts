import { toast } from 'sonner'

let offer: { toastId: string | number; undo(): void } | undefined

/** Says what was done, with Undo. It replaces the last such toast, so that `Z` has one meaning. */
export function toastWithUndo(
  message: string,
  undo: () => void,
  { duration }: { duration?: number } = {},
): void {
  if (offer) toast.dismiss(offer.toastId)
  const toastId = toast(message, { duration, action: { label: 'Undo', onClick: undoLatest } })
  offer = { toastId, undo }
}

/** Does nothing once the toast has gone. */
export function undoLatest(): void {
  const latest = offer
  if (!latest || !toast.getToasts().some(({ id }) => id === latest.toastId)) return
  toast.dismiss(latest.toastId)
  latest.undo()
}
