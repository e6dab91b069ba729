import { slugOf } from '@/lib/core/file-names'
import type { Turn } from '@/lib/formats/conversations/transcript'
import { scanLines } from '@/lib/markdown/outline'
import type { Finding } from '../distiller'
import { textOfPassage } from './passages'
import type { Statement } from './statements'

type Artifacts = Finding['artifacts']

const MAX_EDITS = 10
const EDIT = /^(?:--- .+\n\+\+\+ |\*\*\* Begin Patch)/

/** The code that the fix's turn shows, and the edits made since the last failure before it. */
export function codeOfFix(
  title: string,
  turns: Turn[],
  symptomTurn: number,
  fixTurn: number,
): Artifacts {
  const nextRequest = turns.findIndex(({ role }, at) => at >= fixTurn && role === 'user')
  const lastRequest = turns.findLastIndex(({ role }, at) => at < fixTurn && role === 'user')
  const edits = turns
    .slice(Math.max(symptomTurn, lastRequest), nextRequest < 0 ? undefined : nextRequest)
    .filter(({ role, text }) => role === 'action' && EDIT.test(text))
    .slice(-MAX_EDITS)
  const shown = scanLines(turns[fixTurn - 1]!.text).filter(({ isFenced }) => isFenced)
  return [
    ...artifact('code', title, 'diff', edits.map(({ text }) => text).join('\n')),
    ...artifact(
      'code',
      title,
      'md',
      fixTurn > symptomTurn ? shown.map(({ text }) => text).join('\n') : '',
    ),
  ]
}

/** A record of the decision, and whatever its turn says under a heading such as "Architecture". */
export function notesOfDecision(
  { title, choice, reason }: Record<'title' | 'choice' | 'reason', string>,
  sameTurn: Statement[],
): Artifacts {
  const record = `# ${title}\n\n## Decision\n\n${choice}\n\n## Reason\n\n${reason}`
  const design = sameTurn.filter(({ topic }) => topic === 'architecture')
  return [
    ...artifact('decisions', title, 'md', record),
    ...artifact('architecture', title, 'md', textOfPassage(design)),
  ]
}

function artifact(folder: string, title: string, extension: string, text: string): Artifacts {
  const path = `${folder}/${slugOf(title) || 'untitled'}.${extension}`
  return text ? [{ path, text: `${text}\n` }] : []
}
