import { slugOf } from '@/lib/core/file-names'
import type { Turn } from '@/lib/formats/conversations/transcript'
import { scanLines } from '@/lib/markdown/outline'
import type { Finding } from '../distiller'
import { textOfPassage } from './passages'
import type { Statement } from './statements'

type Artifacts = Finding['artifacts']

/** The edits that made the fix, and the code that its turn shows. */
export function codeOfFix(title: string, edits: string[], told?: Turn): Artifacts {
  const shown = scanLines(told?.text ?? '').filter(({ isFenced }) => isFenced)
  return [
    ...artifact('code', title, 'diff', edits.join('\n')),
    ...artifact('code', title, 'md', shown.map(({ text }) => text).join('\n')),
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
