import type { EntryRecord, JsonObject, Place, ProblemLog, SourceFile } from '../format'
import { checkedEntry } from '../reading/checks'
import { lineAt } from '../reading/decode'
import { Fields } from '../reading/fields'
import { isObject, parseJson, tryParseJson } from '../reading/json'
import { byPattern, insideStore, parentsAlong } from '../reading/paths'
import { UnreadableError } from '../reading/unreadable-error'
import type { Format } from '../writer'
import { readTikiEntry } from './tiki-entry'
import { markdownToRecord } from './tiki-markdown'
import { tikiWriter } from './tiki-writer'

interface IndexRow {
  row: JsonObject
  /** Finding the line means searching the file, so it waits until there is something to say. */
  place(): Place
}

export const tiki: Format = {
  name: 'tiki',
  label: 'Tiki',
  description: 'Entries in `.tiki/knowledge/`',
  home: '.tiki/knowledge',
  claim: byPattern(/^((?:.*\/)?\.tiki\/knowledge)\/(?:index\.json|entries\/[^/]+\.(?:json|md))$/i),
  parentOf: parentsAlong('.tiki/knowledge/entries'),
  entryWriter: tikiWriter,

  placeLooseFile(name, text) {
    const value = /\.json$/i.test(name) ? tryParseJson(text) : undefined
    const record = isObject(value) ? value : {}
    if (/^index\.json$/i.test(name) && 'entries' in record) return '.tiki/knowledge/index.json'
    const isNumbered = /^K\d+\b.*\.(?:md|json)$/i.test(name) && !/^\s*---/.test(text)
    return isNumbered || 'content' in record ? `.tiki/knowledge/entries/${name}` : null
  },

  isGuess: ({ path }, text) =>
    !/(?:^|\/)(?:K\d{3,}\b[^/]*|index\.json)$/i.test(path) && !/"id": *"K\d/.test(text),

  // The entry files are the truth, since Tiki's desktop app adds them without touching the index.
  read(files, log, store) {
    const indexFile = files.find((file) => /knowledge\/index\.json(?:\.gz)?$/i.test(file.path))
    const { rows, frame } = (indexFile && readIndex(indexFile, log)) ?? {}
    if (indexFile && !rows) {
      log.warn(
        { file: indexFile.label, line: 1 },
        'Without the index, an entry that only it marks as archived arrives active.',
      )
    }
    const index = rows ?? new Map<string, IndexRow>()
    const entryFiles = files.filter((file) => file !== indexFile)
    const entries = entryFiles.flatMap((file) => readEntryFile(file, store, index, log) ?? [])

    const present = new Set([...entries.map(({ sourceId }) => sourceId), ...entryFiles.map(idOf)])
    for (const [id, { place }] of index) {
      if (!present.has(id)) log.warn(place(), `The index lists ${id}, which has no file.`)
    }
    return { entries, frame }
  },
}

function readEntryFile(
  file: SourceFile,
  store: string,
  index: Map<string, IndexRow>,
  log: ProblemLog,
): EntryRecord | undefined {
  return log.file(file, (text) => {
    const place = { file: file.label, line: 1 }
    const isMarkdown = /\.md(?:\.gz)?$/i.test(file.path)
    const fields = new Fields(isMarkdown ? markdownToRecord(text) : parseJson(text), place, log)
    const id = fields.id('id') ?? idOf(file)
    const entry = readTikiEntry(id, fields, new Fields(index.get(id)?.row ?? {}, place, log))
    const original = {
      id,
      path: insideStore(file.path, store).replace(/\.gz$/i, ''),
      entry: isMarkdown ? text : fields.record,
      row: index.get(id)?.row,
    }
    return checkedEntry({ ...entry, original, isOutOfContext: index.size === 0 })
  })
}

/** `K001-some-title.json` is K001; any other file's name is its id. */
function idOf(file: SourceFile): string {
  const stem = file.path.replace(/^.*\/|\.(?:json|md)(?:\.gz)?$/gi, '')
  return /^K\d+(?=-|$)/i.exec(stem)?.[0] ?? stem
}

function readIndex(
  file: SourceFile,
  log: ProblemLog,
): { rows: Map<string, IndexRow>; frame: JsonObject } | undefined {
  return log.file(file, (text) => {
    const fields = new Fields(parseJson(text), { file: file.label, line: 1 }, log)
    const rows = fields.value('entries') ?? []
    if (typeof rows !== 'object')
      throw new UnreadableError('"entries" must be a list or an object.')
    const index = new Map<string, IndexRow>()
    for (const [key, row] of Object.entries(rows)) {
      if (!isObject(row)) continue
      const id = Array.isArray(rows)
        ? new Fields(row, { file: file.label, line: 1 }, log).id('id')
        : key
      if (id === null) continue
      index.set(id, {
        row,
        place: () => ({ file: file.label, line: lineAt(text, text.indexOf(JSON.stringify(id))) }),
      })
    }
    return { rows: index, frame: fields.replacing('entries', Array.isArray(rows) ? [] : {}) }
  })
}
