import type { IssueRecord } from '../format'
import { checkedIssue } from '../reading/checks'
import type { Fields } from '../reading/fields'
import { byPattern } from '../reading/paths'
import { readPlainIssue } from '../reading/plain-issue'
import { readLines } from '../reading/read-lines'
import type { Format } from '../writer'

const SECTIONS = { design: 'Design', acceptance_criteria: 'Acceptance criteria', notes: 'Notes' }
const BEADS_FIELD = /[{,]\s*"(?:depends_on_id|close_reason|acceptance_criteria)"\s*:|"tombstone"/
const USUAL_FIELDS = [/[{,]\s*"issue_type"\s*:/, /[{,]\s*"priority"\s*:\s*\d/]

export const beads: Format = {
  name: 'beads',
  label: 'beads',
  description: 'Issues in `.beads/issues.jsonl`',
  home: '.beads',
  holdsOnlyIssues: true,
  claim: byPattern(/^((?:.*\/)?\.beads)\/(?:issues|beads)\.jsonl$/i),
  placeLooseFile(name, text) {
    const head = text.slice(0, 100_000)
    const isBeads =
      USUAL_FIELDS.every((field) => field.test(head)) ||
      (USUAL_FIELDS[0]!.test(head) && BEADS_FIELD.test(head))
    return /\.jsonl$/i.test(name) && isBeads ? '.beads/issues.jsonl' : null
  },
  read: (files, log) => ({ issues: readLines('issues', files, log, readBead) }),
}

function readBead(fields: Fields): IssueRecord {
  const issue = readPlainIssue(fields.of(fields.without('dependencies')))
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
      dependencies: targets('blocks'),
    },
    original: fields.without('description', 'comments', ...Object.keys(SECTIONS)),
  })
}
