// What the exports of ChatGPT and Claude.ai have in common: a list of conversations, each a tree.
import type { JsonObject } from '../format'
import { isObject, parseJsonLines } from '../reading/json'
import { UnreadableError } from '../reading/unreadable-error'
import type { Transcript, TranscriptReader } from './transcript'

/** Reads each conversation of an export, and skips one that is damaged. */
export function eachConversation(
  transcriptOf: (conversation: unknown) => Transcript,
): TranscriptReader['read'] {
  return (text, warn) =>
    parseJsonLines(text).flatMap(({ line, read }) => {
      try {
        return transcriptOf(read())
      } catch (error) {
        if (!(error instanceof UnreadableError)) throw error
        warn(line, `${error.message} The conversation was skipped.`)
        return []
      }
    })
}

/** Editing a message starts a branch. The conversation is the one that ends at `last`. */
export function branchTo(last: unknown, parentOf: (node: JsonObject) => unknown): JsonObject[] {
  const branch = new Set<JsonObject>()
  for (let node = last; isObject(node) && !branch.has(node); node = parentOf(node)) branch.add(node)
  return [...branch].reverse()
}
