import type { Entry } from '@/lib/db/records/entry'
import type { StoredTurn } from '@/lib/distill/stored-conversation'
import type { Citation } from '@/lib/knowledge/proposals/citations'
import { codeBlock, codeSpan, inlineText } from '@/lib/markdown/escape'
import { describeDrift, hasDrifted } from '@/lib/model/anchor'
import { formatConfidence } from '@/lib/model/confidence'

export function artifactList(artifacts: { path: string; size: number }[]): string {
  return artifacts.map(({ path, size }) => `- ${codeSpan(path)} (${size} bytes)`).join('\n')
}

export function turnsAsText(turns: StoredTurn[]): string {
  return turns
    .map(({ position, role, text }) => `## Turn ${position}, ${role}\n\n${codeBlock(text)}`)
    .join('\n\n')
}

/** The short parts come first, so that a cut takes the end of the body and nothing else. */
export function entryAsText(
  entry: Entry,
  artifacts: { path: string; size: number }[],
  citations: Citation[],
): string {
  const stated = (field: 'summary' | 'guidance'): string =>
    entry.derived.includes(field) && entry.body ? '' : entry[field]
  const facts = {
    Kind: entry.kind,
    Version: String(entry.version),
    Confidence: `${formatConfidence(entry.confidence)}, applied ${entry.timesApplied} times`,
    Files: entry.files.join(', '),
    'Holds for': entry.validityScope,
    'No longer true when': [entry.invalidatedWhen, ...entry.conditions].filter(Boolean).join('; '),
    'Checked against the code': entry.isChecked ? 'yes' : 'no',
    'Learned from': entry.sourceIssue ? `issue ${entry.sourceIssue}` : (entry.learnedFrom ?? ''),
  }
  const sections = {
    Summary: stated('summary'),
    'Applies when': entry.appliesWhen,
    Guidance: stated('guidance'),
    'Outdated names': entry.drift.filter(hasDrifted).map(describeDrift).join('; '),
    'Error signature': entry.signature && codeBlock(entry.signature),
    Artifacts: artifactList(artifacts),
    Evidence: citations
      .flatMap(({ key, quotes }) =>
        quotes.map(
          ({ turn, text }) => `- Conversation ${key}, turn ${turn}: “${inlineText(text)}”`,
        ),
      )
      .join('\n'),
    Code: entry.snippet && codeBlock(entry.snippet),
    Details: entry.body,
  }
  const filled = (parts: Record<string, string>): [string, string][] =>
    Object.entries(parts).filter(([, text]) => text)
  return [
    `# ${entry.key} ${inlineText(entry.title)}`,
    filled(facts)
      .map(([name, text]) => `- ${name}: ${inlineText(text)}`)
      .join('\n'),
    ...filled(sections).map(([name, text]) => `## ${name}\n\n${text}`),
  ].join('\n\n')
}
