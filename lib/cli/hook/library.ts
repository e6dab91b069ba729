import type { Applies } from '@/lib/model/applies'

export interface PromptEntry {
  id: string
  title: string
  quote: string
}

/** What a hook asks of Cairn, on a server or on this machine. */
export interface Library {
  summaries(): Promise<{ markdown: string; listed: number }>
  checkPrompt(text: string): Promise<PromptEntry[]>
  applies(request: { paths?: string[]; diff?: string }): Promise<Applies>
  submit(transcript: Buffer): Promise<unknown>
}
