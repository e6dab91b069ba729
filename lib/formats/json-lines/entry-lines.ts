import { byPattern } from '../reading/paths'
import { readPlainEntry } from '../reading/plain-entry'
import { checkedEntry } from '../reading/checks'
import type { Format } from '../writer'
import { readLines } from '../reading/read-lines'

/** Fields that entries have and issues do not. */
const ENTRY_FIELD = /[{,]\s*"(?:guidance|appliesWhen|confidence|timesApplied)"\s*:/

export const entryLines: Format = {
  name: 'knowledge-jsonl',
  label: 'JSON Lines entries',
  description: '`knowledge.jsonl`, with `{"title", "body"}` on each line',
  claim: byPattern(/^((?:.*\/)?(?:[^/]*[._-])?knowledge(?:[._ -][^/]*)?\.(?:jsonl|ndjson))$/i),
  placeLooseFile(name, text) {
    const looksLikeEntries =
      /knowledge|entries/i.test(name) ||
      (!/issues/i.test(name) && ENTRY_FIELD.test(text.slice(0, 10_000)))
    return /\.(?:jsonl|ndjson)$/i.test(name) && looksLikeEntries ? name : null
  },
  read: (files, log) => ({
    entries: readLines('entries', files, log, (fields) => checkedEntry(readPlainEntry(fields))),
  }),
}
