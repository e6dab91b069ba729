import { slugOf } from '@/lib/core/file-names'
import type { EntryField } from '../entry-state'
import type { JsonObject } from '../format'
import { splitFrontMatter } from '../reading/front-matter'
import type { EntryPut, EntryWriter } from '../writer'
import { printYaml } from '../writing/print-yaml'
import { RecordDraft } from '../writing/record-draft'

/** The fields that are written as they are, each with its name and any other that it may have. */
const NAMES = {
  kind: ['kind'],
  title: ['title', 'name'],
  summary: ['summary', 'description'],
  category: ['category'],
  keywords: ['keywords', 'tags', 'labels'],
  files: ['files', 'paths', 'globs', 'applyTo'],
  appliesWhen: ['applies_when'],
  guidance: ['guidance'],
  signature: ['signature'],
  snippet: ['snippet'],
  validityScope: ['validity_scope'],
  invalidatedWhen: ['invalidated_when'],
  conditions: ['conditions'],
  sourceIssue: ['source_issue'],
  sourceTrack: ['source_track'],
  learnedFrom: ['learned_from'],
  source: ['source'],
  fingerprint: ['fingerprint'],
  unverifiedReason: ['unverified'],
} satisfies Partial<Record<EntryField, string[]>>

export function artifactsFolderOf(path: string): string {
  return path.replace(/\.md$/i, '.artifacts')
}

export const markdownWriter: EntryWriter = {
  canMark: () => true,

  edit(store, { puts, removals }) {
    for (const original of removals) {
      store.remove(String(original.path))
      store.remove(artifactsFolderOf(String(original.path)))
    }
    for (const put of puts) {
      const { entry, original, changed, isInStore } = put
      const stem = original
        ? String(original.path).replace(/\.md$/i, '')
        : [entry.key, slugOf(entry.title)].filter(Boolean).join('-')
      const path = isInStore ? String(original!.path) : store.freePath(stem, '.md')
      const earlier = splitFrontMatter(store.text(path) ?? '')
      const frontMatter = writeFrontMatter(put)
      const yaml =
        Object.keys(frontMatter).length > 0 ? printYaml(frontMatter, earlier.yaml ?? undefined) : ''
      const text = original && !changed.has('body') ? String(original.body) : entry.body.trimEnd()
      const body = isInStore && !changed.has('body') ? earlier.body : spaced(text, earlier.body)
      store.setText(path, `---\n${yaml}---\n${body}`)

      const folder = artifactsFolderOf(path)
      for (const artifact of put.artifacts)
        store.setBytes(`${folder}/${artifact.path}`, artifact.bytes)
      for (const artifact of put.removedArtifacts) store.remove(`${folder}/${artifact}`)
    }
  },
}

/** With the blank lines around it that the earlier body had. */
function spaced(text: string, earlier: string): string {
  if (earlier.trim() === '') return text && `\n${text}\n`
  return `${/^\s*\n/.exec(earlier)?.[0] ?? ''}${text}${earlier.slice(earlier.trimEnd().length)}`
}

function writeFrontMatter({ entry, original, changed, isInStore }: EntryPut): JsonObject {
  const draft = new RecordDraft(original?.frontMatter ?? { id: entry.key }, changed)
  for (const field of Object.keys(NAMES) as (keyof typeof NAMES)[])
    draft.follow(field, NAMES[field], entry[field])
  draft.follow(
    'confidence',
    'confidence',
    entry.confidence === null ? null : entry.confidence / 100,
  )
  draft.follow('timesApplied', 'times_applied', entry.timesApplied || null)
  draft.follow('lastVerified', 'last_verified', entry.lastVerified?.toISOString())
  draft.follow('isArchived', 'archived', null)
  draft.follow('isArchived', 'status', entry.isArchived ? 'archived' : null)
  draft.follow('isArchived', 'archive_reason', entry.archiveReason)
  draft.follow('isArchived', 'archived_at', entry.archivedAt?.toISOString())
  if (!original) draft.set('created', entry.createdAt.toISOString())
  const isDated = !isInStore || draft.has('updated', 'updated_at')
  if (isDated && changed.size > 0 && entry.updatedAt > entry.createdAt)
    draft.set(['updated', 'updated_at'], entry.updatedAt.toISOString())
  return draft.record
}
