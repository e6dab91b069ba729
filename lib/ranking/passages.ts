import type { DocumentText } from './text-index'

/** About 128 tokens of a small model. */
const PASSAGE_LENGTH = 600
const PASSAGES_PER_ENTRY = 8
const MAX_TITLE_LENGTH = 200
/** The rest of a text; else up to a space, unless that would be short, as in Chinese. */
const PIECE = new RegExp(
  String.raw`\S(?:.{0,${PASSAGE_LENGTH}}$|.{${PASSAGE_LENGTH / 2},${PASSAGE_LENGTH}}(?= )|.{${PASSAGE_LENGTH}})`,
  'gu',
)

/**
 * Texts on unrelated subjects. How alike a model finds them is taken as its zero, so that one set
 * of weights and thresholds serves models whose cosines lie in different ranges.
 */
export const UNRELATED_TEXTS = [
  'Invoices round the tax twice. The total on the PDF is one cent higher than the amount charged.',
  'The camera preview is upside down on some phones after the screen has been rotated.',
  'Upgrade the compiler, and fix the warnings about unused variables that the new version prints.',
  'Translate the welcome e-mail into Portuguese before the spring campaign starts.',
  'The nightly backup fills the disk, because old snapshots are never removed.',
  'Enemies walk through walls in the second level when the player stands on a ladder.',
  'Staff should be able to book a meeting room from their calendar.',
  'The temperature sensor reports zero for a few seconds after the board wakes up.',
]

/** What is embedded of an issue, or of a query: its opening, where people say what it is about. */
export function issuePassages(issue: { title: string; body: string }): string[] {
  return passagesOf(issue, 1)
}

/** A long entry may answer an issue in any of its parts. */
export function entryPassages(entry: DocumentText): string[] {
  return passagesOf(entry, PASSAGES_PER_ENTRY)
}

function passagesOf({ title, body }: { title: string; body: string }, limit: number): string[] {
  const prose = proseIn(body.slice(0, 4 * limit * PASSAGE_LENGTH))
  const pieces = prose.match(PIECE)
  const heading = [...title].slice(0, MAX_TITLE_LENGTH).join('')
  return (pieces ?? [''])
    .slice(0, limit)
    .map((piece) => `${heading}\n${piece}`.trim())
    .filter(Boolean)
}

/** Links and markup would use up a model's few tokens, and tell it nothing. */
function proseIn(text: string): string {
  return text
    .replace(/\\n|https?:\/\/\S+/g, ' ')
    .replace(/[^\p{L}\p{M}\p{N}.,:;'"()?!/_-]+|([-_.])\1+/gu, ' ')
    .replace(/ +/g, ' ')
    .trim()
}
