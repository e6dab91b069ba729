import { unique } from '@/lib/core/lists'
import type { ArtifactFile, EntryRecord, JsonObject, ProblemLog, SourceFile } from '../format'
import { readArtifact } from '../reading/artifacts'
import { checkedEntry } from '../reading/checks'
import { Fields } from '../reading/fields'
import { parseJson } from '../reading/json'
import { readReference, type Reference } from './references'

/** What is kept of a Knowledge Item besides its artifacts. */
export type ItemFiles = {
  folder: string
  metadata?: JsonObject
  timestamps?: JsonObject
  /** The artifacts that sat beside metadata.json, and not in artifacts/. */
  loose: string[]
}

/** Where a loose file goes among the artifacts when one of them has its name. */
export const LOOSE_FOLDER = 'loose/'

/** `files` are by their path inside the item's folder. */
export function readItem(
  folder: string,
  files: Map<string, SourceFile>,
  log: ProblemLog,
): EntryRecord[] {
  const named = (name: string): SourceFile | undefined =>
    [...files].find(([path]) => path.toLowerCase() === name)?.[1]
  const read = (file: SourceFile | undefined): Fields | undefined =>
    file &&
    log.file(file, (text) => new Fields(parseJson(text), { file: file.label, line: 1 }, log))
  const metadataFile = named('metadata.json')
  const stated = read(metadataFile)
  const stamped = read(named('timestamps.json'))
  if (metadataFile && !stated) return []

  const place = stated?.place ?? { file: [...files.values()][0]!.label, line: 1 }
  const metadata = stated ?? new Fields({}, place, log)
  const references = [metadata.value('references') ?? []].flat().map(readReference)
  const valuesOf = (type: Reference['type']): string[] =>
    unique(references.filter((reference) => reference.type === type).map(({ value }) => value))
  const conversations = valuesOf('conversation_id').map((id) => `conversation ${id}`)
  const { artifacts, loose } = readArtifacts(files, log)

  return log.record('entries', place, () =>
    checkedEntry({
      place,
      sourceId: folder,
      content: {
        kind: 'topic',
        title: metadata.line('title', 'name'),
        summary: metadata.line('summary', 'description'),
        keywords: metadata.list('tags', 'keywords'),
        files: valuesOf('file'),
      },
      provenance: {
        learnedFrom: conversations.join(', ') || null,
        source: metadata.line('source') || (valuesOf('url')[0] ?? null),
      },
      artifacts,
      createdAt: stamped?.date('created') ?? metadata.date('created', 'createdAt'),
      updatedAt: stamped?.date('modified') ?? metadata.date('last_updated', 'updatedAt'),
      original: {
        folder,
        metadata: stated?.record,
        timestamps: stamped?.record,
        loose,
      } satisfies ItemFiles,
    }),
  )
}

function readArtifacts(
  files: Map<string, SourceFile>,
  log: ProblemLog,
): { artifacts: ArtifactFile[]; loose: string[] } {
  const loose: string[] = []
  const artifacts = [...files].flatMap(([path, file]) => {
    if (path.includes('/')) return readArtifact(path.slice('artifacts/'.length), file, log)
    if (!/\.md$/i.test(path)) return []
    loose.push(files.has(`artifacts/${path}`) ? LOOSE_FOLDER + path : path)
    return readArtifact(loose.at(-1)!, file, log)
  })
  return { artifacts, loose }
}
