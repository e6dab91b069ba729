import { isMap, isScalar, isSeq, LineCounter, parseDocument, type Document } from 'yaml'
import { LIMITS } from '@/lib/core/limits'
import type { EntryRecord, Format, ProblemLog, StoreContents } from '../format'
import { LAYOUTS } from '../layouts'
import { checkedEntry } from '../reading/checks'
import { Fields } from '../reading/fields'
import { parseJson } from '../reading/json'
import { UnreadableError } from '../reading/unreadable-error'

const DEFAULT_CAP = 20
const KIND_BY_LIST = new Map<string, 'pattern' | 'anti-pattern'>([
  ['patterns', 'pattern'],
  ['antipatterns', 'anti-pattern'],
])

export const rashomon: Format = {
  ...LAYOUTS.rashomon,
  placeLooseFile: (name, text) =>
    /\.ya?ml$/i.test(name) && /^(?:anti_)?patterns:/im.test(text)
      ? '.claude/.rashomon/prompt-knowledge.yaml'
      : null,
  read(files, log) {
    const contents = files.flatMap(
      (file) => log.file(file, (text) => readKnowledge(text, file.label, log)) ?? [],
    )
    return {
      entries: contents.flatMap(({ entries = [] }) => entries),
      collection: contents[0]?.collection,
    }
  },
}

function readKnowledge(text: string, file: string, log: ProblemLog): StoreContents {
  const lineCounter = new LineCounter()
  const document = parseDocument(text.replace(/^```\w*$/gm, ''), {
    lineCounter,
    prettyErrors: false,
    uniqueKeys: false,
  })
  const lineOf = (offset = 0): number => lineCounter.linePos(offset).line
  const [error] = document.errors
  if (error)
    throw new UnreadableError(`This is not valid YAML: ${error.message}.`, lineOf(error.pos[0]))
  if (!isMap(document.contents))
    throw new UnreadableError('Expected "patterns" and "anti_patterns" lists.')

  let cap = DEFAULT_CAP
  const entries = document.contents.items.flatMap(({ key, value }) => {
    const name = isScalar(key)
      ? String(key.value)
          .toLowerCase()
          .replace(/[\s_-]/g, '')
      : ''
    const place = { file, line: lineOf(value?.range[0]) }
    if (name === 'metadata' && isMap(value)) {
      cap = new Fields(plain(value, document), place, log).count('max_entries') || DEFAULT_CAP
    }
    const kind = KIND_BY_LIST.get(name)
    if (!kind || !value || (isScalar(value) && value.value === null)) return []
    if (!isSeq(value)) throw new UnreadableError(`"${String(key)}" must be a list.`, place.line)
    return value.items.flatMap((item) => {
      const itemPlace = { file, line: lineOf(item.range[0]) }
      return log.record('entries', itemPlace, () =>
        readEntry(kind, new Fields(plain(item, document), itemPlace, log)),
      )
    })
  })
  return { entries, collection: { name: 'Rashomon', cap } }
}

/** By way of JSON, so that the same limits and cleaning apply as to every other format. */
function plain(node: { toJS(document: Document): unknown }, document: Document): unknown {
  let json: string
  try {
    json = JSON.stringify(node.toJS(document))
  } catch {
    throw new UnreadableError(
      `An alias here is undefined, repeats too often, or nests past ${LIMITS.nesting} levels.`,
    )
  }
  return parseJson(json)
}

function readEntry(kind: 'pattern' | 'anti-pattern', fields: Fields): EntryRecord {
  const prose = (...names: string[]): string => fields.text(...names).trim()
  return checkedEntry({
    place: fields.place,
    sourceId: null,
    content: {
      kind,
      title: fields.line('name'),
      appliesWhen: prose('what_to_look_for'),
      guidance: prose('improvement', 'why_bad'),
      validityScope: prose('validity_scope'),
      invalidatedWhen: prose('invalidated_when'),
    },
    provenance: {
      learnedFrom: fields.line('learned_from') || null,
      source: fields.line('source') || null,
      fingerprint: fields.line('source_fingerprint') || null,
    },
    confidence: fields.confidence('confidence'),
    timesApplied: fields.count('times_applied'),
    lastVerified: fields.date('last_verified'),
    createdAt: null,
    updatedAt: null,
    original: fields.record,
  })
}
