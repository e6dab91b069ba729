import type { EntryRecord, ProblemLog } from '../format'
import { checkedEntry } from '../reading/checks'
import { Fields } from '../reading/fields'
import { readLabelledText } from '../reading/labelled-text'
import { splitBlocks, type Block } from './pattern-blocks'

const PLACEHOLDER =
  /^[*_(\s]*(?:add as discovered|none(?: yet| recorded.*)?|no \w+ recorded.*|tbd)[*_).\s]*$/i
const LABELS_WITH_A_FIELD = new Set([
  'category',
  'discovered',
  'problem',
  'solution',
  'code example',
])

export function readPatterns(text: string, file: string, log: ProblemLog): EntryRecord[] {
  return splitBlocks(text, file, log)
    .filter((block) => block.layout === 'labelled' || !PLACEHOLDER.test(block.text))
    .flatMap((block) =>
      log.record('entries', block.place, () =>
        checkedEntry(block.layout === 'labelled' ? readLabelled(block, log) : readBullet(block)),
      ),
    )
}

function readLabelled(block: Block, log: ProblemLog): EntryRecord {
  const { values, preamble } = readLabelledText(block.text)
  const fields = new Fields(Object.fromEntries(values), block.place, log)
  const [track, date] = fields.line('discovered').replaceAll('`', '').split(/ on /i)
  const otherLabels = [...values]
    .filter(([label]) => !LABELS_WITH_A_FIELD.has(label))
    .map(([label, value]) => `## ${label.charAt(0).toUpperCase()}${label.slice(1)}\n\n${value}`)
  const base = baseRecord(block)
  return {
    ...base,
    content: {
      ...base.content,
      title: block.name.replace(/^Pattern:\s*/i, ''),
      category: fields.line('category') || base.content.category,
      body: [preamble, fields.text('problem'), ...otherLabels].filter(Boolean).join('\n\n'),
      guidance: fields.text('solution'),
      snippet: fields.text('code example').replace(/^(`{3,}|~{3,}).*\n([^]*)\n\1$/, '$2'),
    },
    provenance: { sourceTrack: track || null },
    createdAt: fields.of({ Discovered: date }).date('Discovered'),
  }
}

function readBullet(block: Block): EntryRecord {
  const text = block.text
  const named = /^\*\*([^*]+)\*\*(\s*[:.–—-]\s*|\s+)?/.exec(text)
  const name = named?.[1] ?? ''
  // In "**Harmony patches** sit beside their service", the name is the start of the sentence.
  const standsAlone = /[.:]$/.test(name) || named?.[2]?.trim()
  const base = baseRecord(block)
  return {
    ...base,
    content: {
      ...base.content,
      title: name.replace(/[.:]$/, ''),
      guidance: standsAlone ? text.slice(named?.[0].length) : text,
    },
  }
}

function baseRecord(block: Block): EntryRecord {
  const { place, layout, name, section } = block
  const isAntiPattern = /anti-?\s?pattern|avoid|pitfall/i.test(section)
  return {
    place,
    sourceId: null,
    content: {
      kind: isAntiPattern ? 'anti-pattern' : /solution/i.test(section) ? 'solution' : 'pattern',
      category: section.replace(/ patterns?$/i, ''),
    },
    provenance: {},
    createdAt: null,
    updatedAt: null,
    original: { layout, section, name, text: block.text },
  }
}
