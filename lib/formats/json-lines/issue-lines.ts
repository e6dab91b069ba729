import { checkedIssue } from '../reading/checks'
import { withStates } from '../reading/issue-states'
import { byPattern } from '../reading/paths'
import { readPlainIssue } from '../reading/plain-issue'
import type { Format } from '../writer'
import { readLines } from '../reading/read-lines'

export const issueLines: Format = {
  name: 'issues-jsonl',
  label: 'JSON Lines issues',
  description: '`issues.jsonl` or `.gz`, with `{"id", "title", "body"}` on each line',
  hasCommonNames: true,
  holdsOnlyIssues: true,
  claim: byPattern(/^((?:.*\/)?(?:[^/]*[._-])?issues(?:[._ -][^/]*)?\.(?:jsonl|ndjson))$/i),
  placeLooseFile: (name) => (/\.(?:jsonl|ndjson)$/i.test(name) ? name : null),
  read: (files, log) => ({
    issues: withStates(
      readLines('issues', files, log, (fields) => checkedIssue(readPlainIssue(fields))),
    ),
  }),
}
