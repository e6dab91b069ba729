import { scanLines } from '@/lib/markdown/outline'

/** `**Label**: value` or `**Label:** value`, perhaps as a bullet. */
const LABEL = /^(?:[-*] +)?\*\*([^*:]{1,40})(?:\*\*\s*:|:\*\*)[ \t]*(.*)$/

export interface LabelledText {
  /** By lower-case label. A value runs on to the next label. */
  values: Map<string, string>
  /** What comes before the first label. */
  preamble: string
}

export function isLabelled(line: string): boolean {
  return LABEL.test(line)
}

export function readLabelledText(markdown: string): LabelledText {
  const linesByLabel = new Map<string, string[]>()
  const preamble: string[] = []
  let current = preamble
  for (const { text, isFenced } of scanLines(markdown)) {
    const labelled = isFenced ? null : LABEL.exec(text)
    if (labelled) {
      const label = labelled[1]!.trim().toLowerCase()
      current = linesByLabel.get(label) ?? []
      linesByLabel.set(label, current)
    }
    current.push(labelled ? labelled[2]! : text)
  }
  const values = Array.from(
    linesByLabel,
    ([label, lines]) => [label, lines.join('\n').trim()] as const,
  )
  return { values: new Map(values), preamble: preamble.join('\n').trim() }
}
