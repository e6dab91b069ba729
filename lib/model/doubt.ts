// To add a kind of doubt, list its schema in one of the two groups and give it a sentence.
import { isDeepStrictEqual } from 'node:util'
import { z } from 'zod'

/** What comparing an entry with the code or the calendar finds. The next comparison can clear it. */
const checkDoubtSchema = z.discriminatedUnion('kind', [
  /**
   * An empty path is the whole repository, and one may end in `#definition`. A commit is in the
   * short form that people are shown.
   */
  z.object({
    kind: z.literal('file-changed'),
    path: z.string(),
    commit: z.string(),
    movedTo: z.string().optional(),
  }),
  z.object({ kind: z.literal('commit-missing'), path: z.string(), commit: z.string() }),
  z.object({ kind: z.literal('file-gone'), path: z.string() }),
  /** An anchor that its advice relies on. */
  z.object({ kind: z.literal('name-gone'), name: z.string(), commit: z.string() }),
  z.object({ kind: z.literal('date-passed'), date: z.string() }),
])
export type CheckDoubt = z.infer<typeof checkDoubtSchema>

/** What someone has said. Only a person clears it. */
const statedDoubtSchema = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('reported'), actorName: z.string(), text: z.string() }),
  z.object({ kind: z.literal('imported'), text: z.string() }),
])

/** The doubts that an entry brought into a merge. Only a person clears them, whatever they were. */
interface MergedDoubt {
  kind: 'merged'
  entry: string
  doubts: Doubt[]
}

/** A reason why an entry may no longer be true. An entry that has one is withheld. */
export type Doubt = CheckDoubt | z.infer<typeof statedDoubtSchema> | MergedDoubt

export const doubtsSchema: z.ZodType<Doubt[]> = z.array(
  z.discriminatedUnion('kind', [
    checkDoubtSchema,
    statedDoubtSchema,
    z.object({ kind: z.literal('merged'), entry: z.string(), doubts: z.lazy(() => doubtsSchema) }),
  ]),
)

const CHECK_KINDS = new Set<string>(checkDoubtSchema.options.map(({ shape }) => shape.kind.value))

export function needsPerson({ kind }: Doubt): boolean {
  return !CHECK_KINDS.has(kind)
}

/** Also among those that came by a merge. */
export function hasDoubt(doubts: Doubt[], wanted: Doubt): boolean {
  return doubts.some((doubt) =>
    doubt.kind === 'merged' ? hasDoubt(doubt.doubts, wanted) : isDeepStrictEqual(doubt, wanted),
  )
}

/** What checks found runs on in one line. Every other doubt starts its own. */
export function describeDoubts(doubts: Doubt[]): string {
  return doubts
    .map((doubt, at) => (at === 0 ? '' : needsPerson(doubt) ? '\n' : ' ') + describeDoubt(doubt))
    .join('')
}

function describeDoubt(doubt: Doubt): string {
  switch (doubt.kind) {
    case 'file-changed':
      return `${nameOf(doubt)} has changed since ${doubt.commit}${doubt.movedTo ? `, and is now ${doubt.movedTo}` : ''}.`
    case 'commit-missing':
      return `The repository has no commit ${doubt.commit}, which ${nameOf(doubt)} was pinned to.`
    case 'file-gone':
      return `${nameOf(doubt)} is gone.`
    case 'name-gone':
      return `Its advice relies on ${doubt.name}, which was removed in ${doubt.commit}.`
    case 'date-passed':
      return `${doubt.date} has passed.`
    case 'reported':
      return `${doubt.actorName} reported: ${doubt.text}`
    case 'imported':
      return doubt.text
    case 'merged':
      return `${doubt.entry} needed verifying when it was merged. ${describeDoubts(doubt.doubts)}`
  }
}

function nameOf({ path }: { path: string }): string {
  return path || 'The repository'
}
