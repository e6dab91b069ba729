import { findHeadings, scanLines } from '@/lib/markdown/outline'
import type { EntryRecord, Place, ProblemLog } from '../format'
import { checkedEntry } from '../reading/checks'
import { Fields } from '../reading/fields'
import { readLabelledText } from '../reading/labelled-text'

/** One pattern's text: a `###` block as Conductor documents it, or a bullet as people write it. */
interface Block {
  layout: 'labelled' | 'bullet'
  name: string
  section: string
  place: Place
  lines: string[]
}

const BULLET = /^( {0,3})(?:[-*+•]|\d+[.)])[ \t]+(.*)$/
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
    .filter((block) => block.layout === 'labelled' || !PLACEHOLDER.test(textOf(block)))
    .flatMap((block) =>
      log.record('entries', block.place, () =>
        checkedEntry(block.layout === 'labelled' ? readLabelled(block, log) : readBullet(block)),
      ),
    )
}

function splitBlocks(text: string, file: string, log: ProblemLog): Block[] {
  const headings = new Map(findHeadings(text).map((heading) => [heading.start, heading]))
  const blocks: Block[] = []
  let section = ''
  let open: Block | undefined
  let bulletIndent = 0
  let isInComment = false
  let headingEnd = 0

  for (const [at, line] of scanLines(text).entries()) {
    const place = { file, line: at + 1 }
    if (!line.isFenced && (isInComment || line.text.startsWith('<!--'))) {
      isInComment = !line.text.includes('-->')
      continue
    }
    if (line.start < headingEnd) continue
    const heading = headings.get(line.start)
    const bullet = line.isFenced ? null : BULLET.exec(line.text)
    const isRule = !line.isFenced && /^([-*_] ?){3,}$/.test(line.text.trim())

    if (heading && heading.level <= 3) {
      headingEnd = heading.end
      open = undefined
      if (heading.level === 2) section = heading.title
      if (heading.level < 3) continue
      open = { layout: 'labelled', name: heading.title, section, place, lines: [] }
      blocks.push(open)
    } else if (isRule) {
      open = undefined
    } else if (
      bullet &&
      (!open || (open.layout === 'bullet' && bullet[1]!.length <= bulletIndent + 1))
    ) {
      bulletIndent = bullet[1]!.length
      open = { layout: 'bullet', name: '', section, place, lines: [bullet[2]!] }
      blocks.push(open)
    } else if (open?.layout === 'labelled') {
      open.lines.push(line.text)
    } else if (open && (line.isFenced || /^(?:\s|$)/.test(line.text) || open.lines.at(-1) !== '')) {
      open.lines.push(line.text.replace(/^ {1,2}/, '').trimEnd())
    } else {
      open = undefined
      const isFiller = section === '' || /^(?:[*_(].*[*_)])?$/.test(line.text.trim())
      if (!isFiller) log.warn(place, 'This line belongs to no pattern, and was not imported.')
    }
  }
  return blocks
}

function readLabelled(block: Block, log: ProblemLog): EntryRecord {
  const { values, preamble } = readLabelledText(textOf(block))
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
  const text = textOf(block)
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
    original: { layout, section, name, text: textOf(block) },
  }
}

function textOf(block: Block): string {
  return block.lines.join('\n').trim()
}
