/** "1 entry", "1,200 entries". */
export function counted(count: number, one: string, many = `${one}s`): string {
  return `${count.toLocaleString('en')} ${count === 1 ? one : many}`
}

export function oneLine(text: string): string {
  return text.replace(/\s+/g, ' ').trim()
}

/** Cuts at a word where it can, and marks the cut. */
export function shorten(text: string, maxLength: number): string {
  if (text.length <= maxLength) return text
  const head = text.slice(0, maxLength - 1).replace(/[\uD800-\uDBFF]$/, '')
  const lastSpace = head.lastIndexOf(' ')
  const kept = lastSpace > maxLength / 2 ? head.slice(0, lastSpace) : head
  return `${kept.replace(/[\s,;:.]+$/, '')}…`
}

/** A tracker's status or type in ordinary words: `in_progress` is "In progress". */
export function humanise(name: string): string {
  const words = name.replace(/[-_]+/g, ' ').trim()
  return words.charAt(0).toUpperCase() + words.slice(1)
}

const ORDINAL_ENDINGS: Record<string, string> = { one: 'st', two: 'nd', few: 'rd', other: 'th' }

/** "1st", "22nd", "1,013th". */
export function ordinal(position: number): string {
  const form = new Intl.PluralRules('en', { type: 'ordinal' }).select(position)
  return `${position.toLocaleString('en')}${ORDINAL_ENDINGS[form]}`
}
