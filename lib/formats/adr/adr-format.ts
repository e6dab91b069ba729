import { humanise, oneLine, shorten } from '@/lib/core/wording'
import { findHeadings, textUnder } from '@/lib/markdown/outline'
import { firstParagraph, firstSentence } from '@/lib/markdown/prose'
import type { EntryRecord } from '../format'
import { byPattern, stemOf } from '../reading/paths'
import { dateInName, isSignpost, readWriteUps, type WriteUp } from '../reading/write-up'
import type { Format } from '../writer'

const ADR_FILE =
  /^((?:.*\/)?(?:adrs?|(?:[a-z]+[-_])?decisions|(?:[a-z]+[-_])?decision[-_]records))\/(?:adr[-_ ]?)?\d[^/]*\.md$/i
const NUMBERING = /^(?:ADR[- ]?\d+\s*[:.–—-]?|\d+[.:])\s*/i
/** adr-tools spells it "Superceded". "Supersedes" is the other side of the link. */
const RETIRED = /\bsuper[sc]eded\b|^(?:deprecated|rejected|obsolete|withdrawn)\b/i
const SUMMARY_LENGTH = 240

export const adr: Format = {
  name: 'adr',
  label: 'ADRs',
  description: 'Decision records in `docs/adr/` or `docs/decisions/`: Nygard, MADR or log4brains',
  home: 'docs/adr',
  isDocumentation: true,
  claim: byPattern(ADR_FILE, isSignpost),

  placeLooseFile(name, text) {
    const isAdr =
      /\.md$/i.test(name) && /^(?:adr[-_ ]?)?\d/i.test(name) && /^(?:#+ *)?Decision\b/im.test(text)
    return isAdr ? `docs/adr/${name}` : null
  },

  read: (files, log) => ({ entries: readWriteUps(files, log, readDecision) }),
}

function readDecision({ file, frontMatter, heading, body }: WriteUp): EntryRecord {
  const preamble = body.slice(0, findHeadings(body)[0]?.start)
  // Each template has its own place for these: front matter, a line under the title, or a section.
  const stated = (name: string): unknown =>
    frontMatter.value(name) ??
    new RegExp(String.raw`^[-* ]*${name}\**:\** *(.+)`, 'im').exec(preamble)?.[1] ??
    textUnder(body, new RegExp(`^${name}:?$`, 'i')).trim()
  const facts = frontMatter.of({
    status: stated('status'),
    date: stated('date'),
    tags: stated('tags'),
  })
  const status = oneLine(facts.text('status').replace(/<!--.*?-->|\]\([^)]*\)|[*[]/g, ''))
  const isRetired = RETIRED.test(status)
  const context = firstParagraph(textUnder(body, /^context/i))

  return {
    place: frontMatter.place,
    sourceId: stemOf(file.path),
    content: {
      kind: 'decision',
      title: (frontMatter.line('title') || heading).replace(NUMBERING, ''),
      summary: shorten(firstSentence(context), SUMMARY_LENGTH),
      body,
      category: /^(?:proposed|draft|on hold)/i.test(status) ? humanise(shorten(status, 40)) : '',
      keywords: facts.list('tags'),
    },
    provenance: { source: file.path },
    archived: isRetired ? { at: null, reason: humanise(shorten(status, 300)) } : undefined,
    createdAt: facts.date('date') ?? dateInName(file.path),
    updatedAt: null,
    original: frontMatter.record,
  }
}
