import { oneLine } from '@/lib/core/wording'
import type { EntryRecord, ProblemLog } from '../format'
import { checkedEntry } from '../reading/checks'
import { Fields } from '../reading/fields'
import { parseJsonList } from '../reading/json'
import { UnreadableError } from '../reading/unreadable-error'
import { isStandIn, literalOf } from './error-pattern'

/** Reads errors.json, whose records differ with the agent that wrote them. */
export function readErrors(text: string, file: string, log: ProblemLog): EntryRecord[] {
  const items = parseJsonList(text, 'errors')
  if (!items) throw new UnreadableError('Expected an object with an "errors" list.')
  return items.flatMap(({ line, read }) =>
    log.record('entries', { file, line }, () => readError(new Fields(read(), { file, line }, log))),
  )
}

function readError(fields: Fields): EntryRecord {
  const pattern = fields.text('pattern')
  const signature = isStandIn(pattern) ? '' : (literalOf(pattern) ?? pattern)
  return checkedEntry({
    place: fields.place,
    sourceId: fields.id('id'),
    content: {
      kind: 'error',
      title: fields.line('title', 'name') || oneLine(signature),
      signature,
      body: fields.text('problem', 'symptom'),
      appliesWhen: fields.text('context'),
      guidance: fields.text('solution', 'resolution', 'prevention'),
      snippet: fields.text('code_fix'),
      category: fields.line('category'),
    },
    provenance: { sourceTrack: fields.id('discovered_in', 'track') },
    createdAt: fields.date('date', 'last_seen'),
    updatedAt: null,
    original: { error: fields.record },
  })
}
