import { humanise, shorten } from '@/lib/core/wording'
import type { EntryRecord, ProblemLog, SourceFile } from '../format'
import { checkedEntry } from '../reading/checks'
import { Fields } from '../reading/fields'
import { readFrontMatter } from '../reading/front-matter'
import { asMarkdown, DOCUMENT } from '../reading/markup'
import { nameOfFile } from '../reading/paths'
import { dateInName, isSignpost } from '../reading/write-up'
import type { Format } from '../writer'
import {
  adrFolderOf,
  isFiledRecord,
  isFrontPage,
  isIndex,
  isNamedAdr,
  isNumbered,
  recordNameOf,
} from './adr-paths'
import { readDecisionRecord, type DecisionRecord } from './decision-record'

const OTHER_DOCUMENT = /\.(?:pdf|docx?|odt|rtf|org|tex|txt|textile|wiki)$/i
const SERIAL_NUMBER = /^\d{3,4}[-_](?!\d\d[-_])/
const NEAR_DECISIONS =
  /(?:^|\/)(?:architecture|arquitec?tura|architektur)\/|(?:^|[/_-])(?:adr|decision)[-_][^/]*$/i

export const adr: Format = {
  name: 'adr',
  label: 'ADRs',
  description: 'Decision records, as in `docs/adr/`, in Markdown, reST or AsciiDoc',
  home: 'docs/adr',
  isDocumentation: true,

  claim: (paths) =>
    new Map(
      paths
        .filter((path) => isFiledRecord(path) && !isSignpost(path) && !path.includes('.artifacts/'))
        .map((path) => [path, adrFolderOf(path)!]),
    ),

  mayHold: (path) =>
    DOCUMENT.test(path) &&
    (adrFolderOf(path) !== undefined ||
      isNamedAdr(path) ||
      SERIAL_NUMBER.test(recordNameOf(path)) ||
      NEAR_DECISIONS.test(path)),

  whyUnread(path, text) {
    const isFiled = adrFolderOf(path) !== undefined
    if (OTHER_DOCUMENT.test(path) && (isNamedAdr(path) || (isFiled && isNumbered(path))))
      return 'Decision records are read from Markdown, reStructuredText and AsciiDoc only.'
    if (!text || !isFiled || isFrontPage(path) || isSignpost(path)) return null
    return lookAt(path, text).likeness === 'none'
      ? 'It is among decision records, but has no status or Decision section to show that it is one.'
      : null
  },

  placeLooseFile(name, text, path = name) {
    if (!DOCUMENT.test(name) || isIndex(path)) return null
    return ['sure', 'likely'].includes(lookAt(path, text).likeness) ? path : null
  },

  storeOf: (path) => adrFolderOf(path) ?? (path.split('/').slice(0, -1).join('/') || 'docs/adr'),

  read(files, log) {
    // A site's index.md is often a copy of the README.md beside it.
    const distinct = new Map(
      files.map((file) => [
        isFrontPage(file.path) ? file.path.slice(0, -nameOfFile(file.path).length) : file.path,
        file,
      ]),
    )
    return {
      entries: [...distinct.values()].flatMap(
        (file) => log.file(file, (text) => readEntry(file, text, log)) ?? [],
      ),
    }
  },
}

function lookAt(path: string, text: string): DecisionRecord {
  const { data, body } = readFrontMatter(asMarkdown(path, text), path, { warn() {} })
  return readDecisionRecord(path, data, body)
}

function readEntry(
  { path, label }: SourceFile,
  text: string,
  log: ProblemLog,
): EntryRecord | undefined {
  const { data, body: markdown } = readFrontMatter(asMarkdown(path, text), label, log)
  const record = readDecisionRecord(path, data, markdown)
  const { title, summary, body, date, tags, status, standing, likeness } = record
  if (likeness === 'template') return undefined
  const facts = new Fields({ date, tags }, { file: label, line: 1 }, log)
  const name = recordNameOf(path)

  const entry = checkedEntry({
    place: facts.place,
    sourceId: name,
    content: {
      kind: 'decision',
      title: markdown || data.title ? title : '',
      summary,
      body,
      category: standing === 'undecided' ? humanise(shorten(status, 40)) : '',
      keywords: facts.list('tags'),
    },
    provenance: { source: path },
    archived:
      standing === 'retired' ? { at: null, reason: humanise(shorten(status, 300)) } : undefined,
    createdAt: facts.date('date') ?? dateInName(name.replace(/^(\d{8})\d{4,6}/, '$1')),
    updatedAt: null,
    original: data,
  })
  return { ...entry, reviewReason: reviewReasonOf(record) }
}

function reviewReasonOf({ status, standing, likeness }: DecisionRecord): string | undefined {
  const quoted = `“${shorten(status, 80)}”`
  if (standing === 'retired') return undefined
  if (standing === 'undecided') return `Its status is ${quoted}, so it may not have been decided.`
  if (status && !standing) return `Its status, ${quoted}, does not tell Cairn whether it holds.`
  return likeness === 'sure'
    ? undefined
    : 'It looks like a decision record, but may be something else.'
}
