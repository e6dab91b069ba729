import { slugOf } from '@/lib/core/file-names'
import type { JsonObject } from '../format'
import type { EntryPut, EntryWriter, OutgoingEntry } from '../writer'
import { foldText, textFieldsBut } from '../writing/fold-text'
import { printJson } from '../writing/print-json'
import { RecordDraft } from '../writing/record-draft'
import type { StoreDraft } from '../writing/store-draft'
import { LOOSE_FOLDER, type ItemFiles } from './antigravity-item'
import { readReference } from './references'

const TEXT = textFieldsBut('summary')

export const antigravityWriter: EntryWriter = {
  canMark: () => false,

  edit(store, { puts, removals }) {
    for (const original of removals) store.remove(String(original.folder))
    // Items that came with a folder have the first claim to its name.
    for (const put of puts.toSorted((a, b) => Number(!a.original) - Number(!b.original)))
      writeItem(store, put)
  },
}

function writeItem(store: StoreDraft, put: EntryPut): void {
  const { entry, changed, isInStore } = put
  const item = put.original as ItemFiles | null
  const name = item?.folder ?? (slugOf(entry.title, '_') || entry.key.toLowerCase())
  const folder = isInStore ? name : store.freePath(name)
  const writeJson = (file: string, value: JsonObject): void => {
    const path = `${folder}/${file}`
    if (Object.keys(value).length > 0) store.setText(path, printJson(value, store.text(path)))
  }
  const pathOf = (artifact: string): string =>
    item?.loose.includes(artifact)
      ? `${folder}/${artifact.replace(LOOSE_FOLDER, '')}`
      : `${folder}/artifacts/${artifact}`

  writeJson('metadata.json', writeMetadata(put, item))
  writeJson('timestamps.json', writeTimestamps(put, item))
  for (const { path, bytes } of put.artifacts) store.setBytes(pathOf(path), bytes)
  for (const path of put.removedArtifacts) store.remove(pathOf(path))

  // An item has no text of its own but a summary, so the rest is one more artifact.
  const text = foldText(entry, TEXT).trim()
  if (text && TEXT.some((field) => changed.has(field)))
    store.setText(pathOf(overviewPathOf(entry)), `# ${entry.title}\n\n${text}\n`)
}

function overviewPathOf({ artifacts }: OutgoingEntry): string {
  const taken = new Set(artifacts.map(({ path }) => path.toLowerCase().split('/')[0]))
  let path = 'overview.md'
  for (let copy = 2; taken.has(path); copy += 1) path = `overview-${copy}.md`
  return path
}

function writeMetadata({ entry, changed }: EntryPut, item: ItemFiles | null): JsonObject {
  const metadata = new RecordDraft(
    item ? item.metadata : { title: '', summary: '', references: [] },
    changed,
  )
  metadata.follow('title', ['title', 'name'], entry.title)
  if (changed.has('summary')) metadata.put(['summary', 'description'], entry.summary)
  if (item) metadata.follow('keywords', ['tags', 'keywords'], entry.keywords)
  if (changed.has('files')) {
    const before = [metadata.get('references') ?? []].flat()
    const kept = before.filter((given) => {
      const { type, value } = readReference(given)
      return type !== 'file' || entry.files.includes(value)
    })
    const listed = kept.map((given) => readReference(given).value)
    const added = entry.files
      .filter((file) => !listed.includes(file))
      .map((value) => ({ type: 'file', value }))
    const url =
      !item && readReference(entry.source).type === 'url'
        ? [{ type: 'url', value: entry.source }]
        : []
    metadata.put('references', [...kept, ...added, ...url])
  }
  return metadata.record
}

function writeTimestamps(put: EntryPut, item: ItemFiles | null): JsonObject {
  const created = put.entry.createdAt.toISOString()
  const modified = put.entry.updatedAt.toISOString()
  if (!item) return { created, modified, accessed: modified }
  const timestamps = new RecordDraft(item.timestamps)
  if (item.timestamps && put.changed.size > 0 && modified > created)
    timestamps.set('modified', modified)
  return timestamps.record
}
