import { oneLine } from '@/lib/core/wording'
import type { EntryRecord, Place, ProblemLog } from '../format'
import { kindUnder, readNamedBullet } from '../reading/bullets'
import { checkedEntry } from '../reading/checks'
import { Fields } from '../reading/fields'
import { readLabelledText } from '../reading/labelled-text'
import { splitBlocks, type Pattern } from './pattern-blocks'

export const LABELS_WITH_A_FIELD = ['category', 'discovered', 'problem', 'solution', 'code example']

export function readPatterns(text: string, file: string, log: ProblemLog): EntryRecord[] {
  const blocks = splitBlocks(text, (line) =>
    log.warn({ file, line }, 'This line belongs to no pattern, and was not imported.'),
  )
  return blocks.flatMap(({ pattern, line }) =>
    log.record('entries', { file, line }, () => {
      const base = baseRecord(pattern, { file, line })
      if (pattern.layout === 'labelled') return checkedEntry(readLabelled(base, pattern, log))
      return checkedEntry({
        ...base,
        content: { ...base.content, ...readNamedBullet(pattern.text) },
      })
    }),
  )
}

function readLabelled(base: EntryRecord, pattern: Pattern, log: ProblemLog): EntryRecord {
  const { values, preamble } = readLabelledText(pattern.text)
  const fields = new Fields(Object.fromEntries(values), base.place, log)
  const [track, date] = fields
    .line('discovered')
    .replaceAll('`', '')
    .split(/(?:^| )on /i)
  const otherLabels = [...values]
    .filter(([label]) => !LABELS_WITH_A_FIELD.includes(label))
    .map(([label, value]) => `## ${label.charAt(0).toUpperCase()}${label.slice(1)}\n\n${value}`)
  return {
    ...base,
    content: {
      ...base.content,
      title: oneLine(pattern.name).replace(/^Pattern:\s*/i, ''),
      category: fields.line('category') || base.content.category,
      body: [preamble, fields.text('problem'), ...otherLabels].filter(Boolean).join('\n\n'),
      guidance: fields.text('solution'),
      snippet: fields.text('code example').replace(/^(`{3,}|~{3,}).*\n([^]*)\n\1$/, '$2'),
    },
    provenance: { sourceTrack: track || null },
    createdAt: fields.of({ Discovered: date }).date('Discovered'),
  }
}

function baseRecord(pattern: Pattern, place: Place): EntryRecord {
  const { section } = pattern
  return {
    place,
    sourceId: null,
    content: { kind: kindUnder(section), category: section.replace(/(?:^| )patterns?$/i, '') },
    provenance: {},
    createdAt: null,
    updatedAt: null,
    original: { pattern },
  }
}
