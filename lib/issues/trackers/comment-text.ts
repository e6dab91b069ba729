// In Cairn, a comment's text always has its markers. These give the forms that a tracker has of it.
import { parseMarkdown } from '@/lib/markdown/parser'
import { withoutMarkers } from '@/lib/model/sections'
import type { StoredTracker } from './stored-tracker'

/** Whether it hides markers, gives back the bytes that it was sent, and so can take a section. */
export function keepsMarkers({ api }: StoredTracker): boolean {
  return api.marking.firstLine !== undefined
}

export function asSent(tracker: StoredTracker, text: string): string {
  return keepsMarkers(tracker) ? text : withoutMarkers(text).trim()
}

export function asShown(tracker: StoredTracker, text: string): string {
  const sent = asSent(tracker, text)
  return sent && (tracker.textRules.asShown?.(sent) ?? sent)
}

/** A tracker may change line ends, and trim the end. */
export function isSameText(one: string, other: string): boolean {
  const plain = (text: string): string => text.replaceAll('\r\n', '\n').trimEnd()
  return plain(one) === plain(other)
}

/**
 * Whether what was `found` is `text`, written over `last` by a try whose answer may have been lost.
 * Without that answer, a text that the tracker has rewritten is known only by its words.
 */
export function isWritten(
  tracker: StoredTracker,
  { found, text, last }: { found: string; text: string; last: string },
): boolean {
  if (isSameText(found, text)) return true
  if (keepsMarkers(tracker) || isSameText(found, last) || isSameText(text, last)) return false
  return wordsOf(asSent(tracker, found)) === wordsOf(asShown(tracker, text))
}

function wordsOf(markdown: string): string {
  return parseMarkdown(markdown)
    .flatMap((token) => token.children ?? token)
    .map(({ content }) => content)
    .join('')
    .replace(/\s/g, '')
}
