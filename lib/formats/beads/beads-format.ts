import { unique } from '@/lib/core/lists'
import { humanise } from '@/lib/core/wording'
import type { EntryRecord, IssueRecord, Records } from '../format'
import { checkedEntry, checkedIssue } from '../reading/checks'
import type { Fields } from '../reading/fields'
import { withStates } from '../reading/issue-states'
import { byPattern } from '../reading/paths'
import { readPlainIssue } from '../reading/plain-issue'
import { readLines } from '../reading/read-lines'
import { UnreadableError } from '../reading/unreadable-error'
import type { Format } from '../writer'

const SECTIONS = { design: 'Design', acceptance_criteria: 'Acceptance criteria', notes: 'Notes' }
const BEADS_FIELD = /[{,]\s*"(?:depends_on_id|close_reason|acceptance_criteria)"\s*:|"tombstone"/
const USUAL_FIELDS = [/[{,]\s*"issue_type"\s*:/, /[{,]\s*"priority"\s*:\s*\d/]
const EXPORT_LINE = /"_schema"\s*:\s*"beads|"_type"\s*:\s*"memory"\s*,\s*"key"\s*:/

export const beads: Format = {
  name: 'beads',
  label: 'beads',
  description: 'Issues and memories in `.beads/issues.jsonl`, or from `bd export`',
  home: '.beads',
  holdsOnlyIssues: true,
  isAlwaysReviewed: true,
  claim: byPattern(/^((?:.*\/)?\.beads)\/(?:issues|beads)\.jsonl$/i),
  placeLooseFile(name, text) {
    const head = text.slice(0, 100_000)
    const isBeads =
      EXPORT_LINE.test(head) ||
      USUAL_FIELDS.every((field) => field.test(head)) ||
      (USUAL_FIELDS[0]!.test(head) && BEADS_FIELD.test(head))
    return /\.jsonl$/i.test(name) && isBeads ? '.beads/issues.jsonl' : null
  },
  read(files, log) {
    const lines = readLines('issues', files, log, readLine)
    return {
      issues: withStates(lines.flatMap(({ issues = [] }) => issues)),
      entries: lines.flatMap(({ entries = [] }) => entries),
    }
  },
}

/** `_type` says what kind of line it is, and has nothing to do with an issue's type. */
function readLine(fields: Fields): Partial<Records> {
  const { _type: kind = 'issue', _schema: schema } = fields.record
  if (schema && !fields.value('id')) return {}
  if (kind === 'memory') return { entries: [readMemory(fields)] }
  if (kind === 'issue') return { issues: [readBead(fields)] }
  throw new UnreadableError('This line is neither an issue nor a memory.')
}

function readMemory(fields: Fields): EntryRecord {
  const key = fields.id('key')
  const guidance = fields.text('value')
  if (!guidance.trim()) throw new UnreadableError('This memory has no text.')
  // Unless someone chose the key, it is the text's first words, cut anywhere.
  const letters = (text: string): string => text.toLowerCase().replace(/[^a-z\d]/g, '')
  const title = key && !letters(guidance).startsWith(letters(key)) ? humanise(key) : undefined
  return checkedEntry({
    place: fields.place,
    sourceId: key,
    content: { kind: 'pattern', title, guidance },
    provenance: {},
    createdAt: null,
    updatedAt: null,
    original: fields.record,
  })
}

function readBead(fields: Fields): IssueRecord {
  const record = fields.without('dependencies')
  delete record._type
  const issue = readPlainIssue(fields.of(record))
  const edges = fields.each('dependencies', 'depends_on_id')
  const targets = (type: string): string[] =>
    edges
      .filter((edge) => (edge.line('type').toLowerCase() || 'blocks') === type)
      .flatMap((edge) => edge.id('depends_on_id') ?? [])
  const sections = Object.entries(SECTIONS)
    .filter(([name]) => fields.text(name).trim())
    .map(([name, heading]) => `## ${heading}\n\n${fields.text(name)}`)
  return checkedIssue({
    ...issue,
    content: {
      ...issue.content,
      body: [issue.content.body, ...sections].filter(Boolean).join('\n\n'),
      resolution: fields.line('close_reason', 'delete_reason'),
      parentKey: targets('parent-child')[0] ?? issue.content.parentKey,
      dependencies: unique(targets('blocks')),
    },
    duplicateOf: targets('duplicates')[0] ?? fields.id('duplicate_of'),
    original: fields.without('description', 'comments', ...Object.keys(SECTIONS)),
  })
}
