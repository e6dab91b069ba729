// Linear shows an HTML comment as text, but lets the caller choose a comment's id. So the id is the
// mark: nobody sees it, no edit removes it, and Linear itself refuses to post it twice.
import { createHash } from 'node:crypto'
import { v4 as uuid } from 'uuid'
import type { Mark, Marking } from '../tracker'

/** At the end, because a comment's address has the start of its id, which has to be its own. */
const CAIRN = 'ca17c0de'
const SERIAL_AND_CAIRN = new RegExp(`(..)${CAIRN}$`)

/** The serial is one byte. */
export const SERIALS = 256

/** An id may stay taken after its comment is deleted, so each mark has a series of them. */
export function commentIdFor(issueId: string, { projectKey, kind }: Mark, serial: number): string {
  const digest = createHash('sha256').update([issueId, projectKey, kind, serial].join()).digest()
  const parts = [digest.subarray(0, 11), Buffer.of(serial), Buffer.from(CAIRN, 'hex')]
  return uuid({ random: Buffer.concat(parts) })
}

export const linearMarking: Marking = {
  bears({ id, issueId }, mark) {
    const serial = SERIAL_AND_CAIRN.exec(id)?.[1]
    return serial !== undefined && id === commentIdFor(issueId, mark, parseInt(serial, 16))
  },
  bearsAny: ({ id }) => id.endsWith(CAIRN),
}
