import { hashOf } from '@/lib/core/hash'

/** Names a text as an occasion for feedback. Letter case and punctuation do not make it a new one. */
export function comparisonIdOf({ title, body }: { title: string; body: string }): string {
  const words = `${title} ${body}`.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? []
  return `check-${hashOf(words).slice(0, 10)}`
}

/** An agent may also name a task freely, and then Cairn cannot tell which text it means. */
export function isComparisonId(name: string): boolean {
  return /^check-[\w-]{10}$/.test(name)
}
