import { yieldingToRequests } from '@/lib/core/yield-to-requests'
import type { DistillerName } from '@/lib/model/conversation'
import type { Finding } from '../distiller'
import * as cues from './commit-cues'
import { earlierFixOf, Fixes } from './earlier-fixes'
import {
  isCalledFix,
  isChore,
  lessonOfFix,
  lessonOfRevert,
  undoneBy,
  type Lesson,
} from './find-lesson'
import { notesOf, readSubject } from './read-message'
import { pagesOfChanges, type ReadChange } from './stored-changes'
import { FIXED_TWICE, LEAST_WORTH, lossByAge } from './worth'

/** A change that may have something to teach. */
export interface Candidate {
  change: ReadChange
  isRevert: boolean
  /** An earlier fix of the same fault. */
  earlier: ReadChange | null
  /** What the built-in distiller makes of it. */
  finding: Finding | null
  worth: number
}

/** A larger change does several things, and its files say little of any one. */
const MAX_FILES = 15
const LEAST_BODY_LENGTH = 80

/** Best first. A model is also given the fixes and reverts in which the built-in distiller finds nothing. */
export async function findCandidates(
  projectId: string,
  distiller: DistillerName,
  onProgress: (read: number) => Promise<void>,
): Promise<Candidate[]> {
  const found: Candidate[] = []
  const fixes = new Fixes()
  const laterSubjects = new Set<string>()
  let newest: ReadChange | undefined
  let read = 0
  for await (const page of pagesOfChanges(projectId)) {
    for await (const change of yieldingToRequests(page)) {
      newest ??= change
      const subject = readSubject(change.title)
      const isRevert = subject.type === 'revert' || cues.REVERTS.test(subject.subject)
      const isRedone = isRevert && laterSubjects.has(bare(undoneBy(subject).subject))
      if (!isRevert) laterSubjects.add(bare(redoneBy(subject.subject)))
      if (change.isByBot || change.isBulk || change.revertedBy || isRedone) continue
      const isFix = !isRevert && (isCalledFix(subject) || cues.CLOSES.test(change.body))
      if (isFix) fixes.add(change)
      if (change.fileCount > MAX_FILES || change.body.length < LEAST_BODY_LENGTH) continue

      const lesson = lessonOf(change, isRevert)
      const isForModel = distiller === 'model' && (isFix || isRevert) && !isChore(subject)
      if (!lesson && !isForModel) continue
      const worth = (lesson?.worth ?? guessWorth(change)) - lossByAge(change, newest)
      found.push({ change, isRevert, earlier: null, finding: lesson?.finding ?? null, worth })
    }
    await onProgress((read += page.length))
  }

  for await (const candidate of yieldingToRequests(found)) {
    if (candidate.isRevert || !candidate.finding) continue
    candidate.earlier = await earlierFixOf(projectId, candidate.change, fixes)
    if (candidate.earlier) candidate.worth += FIXED_TWICE
  }
  const overtaken = new Set(found.map(({ earlier }) => earlier?.commit))
  return found
    .filter(({ worth }) => distiller === 'model' || worth >= LEAST_WORTH)
    .filter(({ change }) => !overtaken.has(change.commit))
    .sort((a, b) => b.worth - a.worth)
}

function lessonOf(change: ReadChange, isRevert: boolean): Lesson | undefined {
  // Most messages explain nothing, and need not be taken apart.
  if (!(isRevert ? cues.HARM : cues.FAULT).test(change.body) && !cues.LINK.test(change.body))
    return undefined
  const notes = notesOf(change, !isRevert && change.isMerge)
  const lessons = isRevert ? [lessonOfRevert(notes[0]!)] : notes.map(lessonOfFix)
  return lessons.flatMap((lesson) => lesson ?? []).sort((a, b) => b.worth - a.worth)[0]
}

/** Below any lesson. A model may read what the built-in distiller cannot, such as another language. */
function guessWorth({ body }: ReadChange): number {
  return [cues.LINK, cues.FAULT].filter((cue) => cue.test(body)).length - 4
}

/** `Reapply "X"` and the like do X again. */
function redoneBy(subject: string): string {
  return readSubject(/"(.+)"/.exec(subject)?.[1] ?? subject).subject
}

/** A subject that is typed again may differ in its marks and capitals. */
function bare(subject: string): string {
  return subject.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '')
}
