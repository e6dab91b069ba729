// An output as an agent reads it: its text, and what that has no place for.
import { inlineText } from '@/lib/markdown/escape'
import type { OutputKind } from '@/lib/model/output-kinds'
import { endingAsMarkdown } from '@/lib/outputs/building/ended-issues'
import type { Output } from '@/lib/outputs/building/output'
import type { PreparedOutput } from '@/lib/outputs/publishing/prepare-output'
import { entriesPublishedIn, textForAgent } from '@/lib/workflows/agents/serve-output'

export function outputAsText(kind: OutputKind, output: Output): string {
  return output.markdown + (kind === 'related' ? endingsIn(output) : '')
}

/** Today's hits say nothing of a published text, unless that is today's text too. */
export async function preparedAsText(prepared: PreparedOutput): Promise<string> {
  const { kind, output, live } = prepared
  const text = textForAgent(prepared)
  if (!live || text === output.markdown) return outputAsText(kind, output)
  return text + (await idsMissingIn(text, live.id))
}

/** A brief that an earlier release published names its entries by title, and the other tools take ids. */
async function idsMissingIn(text: string, publicationId: string): Promise<string> {
  const named = new Set(text.match(/\bK\d+\b/g))
  const lines = (await entriesPublishedIn(publicationId))
    .filter(({ key }) => !named.has(key))
    .map(({ key, title }) => `- ${key} ${inlineText(title)}`)
  return sectionOf('Ids, for read_entry and give_feedback', lines)
}

/** The report's layout is Worklog's, and has no place for this. */
function endingsIn({ groups }: Output): string {
  const lines = groups
    .flatMap(({ hits }) => hits)
    .filter((hit) => hit.type === 'issue')
    .map(
      ({ key, ending, line }) =>
        `- ${inlineText(key)}: ${endingAsMarkdown({ label: ending, quote: line })}`,
    )
  return sectionOf('How they ended', lines)
}

function sectionOf(heading: string, lines: string[]): string {
  return lines.length > 0 ? `\n## ${heading}\n\n${lines.join('\n')}` : ''
}
