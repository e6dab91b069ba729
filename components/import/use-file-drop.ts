import { useState, type DOMAttributes } from 'react'
import { toast } from 'sonner'
import { fromDrop, type PickedFile } from './pick-files'

interface FileDrop {
  isOver: boolean
  dropProps: Pick<DOMAttributes<HTMLElement>, 'onDragOver' | 'onDragLeave' | 'onDrop'>
}

export function useFileDrop(onPick: (files: PickedFile[]) => void): FileDrop {
  const [isOver, setIsOver] = useState(false)
  return {
    isOver,
    dropProps: {
      onDragOver(event) {
        event.preventDefault()
        setIsOver(true)
      },
      onDragLeave: () => setIsOver(false),
      onDrop(event) {
        setIsOver(false)
        // Dropped text is left to the field that it falls on.
        if (!event.dataTransfer.types.includes('Files')) return
        event.preventDefault()
        fromDrop(event.dataTransfer).then(onPick, () =>
          toast.error('The browser could not read what was dropped.'),
        )
      },
    },
  }
}
