'use client'

import { Copy } from 'lucide-react'
import type { ReactNode } from 'react'
import { toast } from 'sonner'
import { Button } from './button'

interface CopyButtonProps {
  /** What is copied, such as "Markdown". */
  name: string
  text: string
  /** The name when absent. */
  children?: ReactNode
}

export function CopyButton({ name, text, children }: CopyButtonProps): ReactNode {
  async function copy(button: HTMLElement): Promise<void> {
    if (await writeClipboard(text, button)) toast(`Copied the ${name}`)
    else toast.error('The browser did not allow copying.')
  }
  return (
    <Button
      aria-label={`Copy ${name}`}
      disabled={text === ''}
      onClick={(event) => void copy(event.currentTarget)}
    >
      <Copy /> {children ?? name}
    </Button>
  )
}

async function writeClipboard(text: string, button: HTMLElement): Promise<boolean> {
  try {
    await navigator.clipboard.writeText(text)
    return true
  } catch {
    // Over plain HTTP, as on a team's own network, there is no clipboard API.
    const holder = Object.assign(document.createElement('textarea'), {
      value: text,
      className: 'sr-only',
    })
    button.after(holder)
    holder.select()
    const isCopied = document.execCommand('copy')
    holder.remove()
    button.focus()
    return isCopied
  }
}
