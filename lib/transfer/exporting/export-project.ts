import { z } from 'zod'
import type { Access } from '@/lib/access/authorize'
import { EXPORT_FORMATS, formatNamed } from '@/lib/formats/formats'
import type { EntryPut, EntryWriter } from '@/lib/formats/writer'
import { StoreDraft } from '@/lib/formats/writing/store-draft'
import { loadWholeEntries, putOf, type WholeEntry } from '../outgoing-entries'
import { findLosses } from './export-losses'
import type { ExportSummary } from './export-model'
import { loadOutgoingIssues } from './outgoing-issues'
import { recallStore } from './store-history'

const NAMES = EXPORT_FORMATS.map(({ name }) => name)

export const exportSchema = z.object({
  format: z.enum(NAMES, `The format is one of ${NAMES.join(', ')}.`),
})

export interface Export {
  /** By path from a repository's root, in order. */
  files: Map<string, Uint8Array>
  summary: ExportSummary
}

/** The same project always gives the same bytes. */
export async function exportProject({ project }: Access, name: string): Promise<Export> {
  const format = formatNamed(name)
  const { entryWriter, issueWriter } = format
  const store = new StoreDraft()
  const leftOut = { archived: 0, unverified: 0, merged: 0 }
  const puts: EntryPut[] = []

  if (entryWriter) {
    for (const whole of await loadWholeEntries(project.id)) {
      const put = putOf(
        whole,
        whole.records.find((record) => record.format === name),
      )
      const state = unmarkableState(entryWriter, whole, put)
      if (state) leftOut[state] += 1
      else puts.push({ ...put, artifacts: put.entry.artifacts, removedArtifacts: [] })
    }
    entryWriter.edit(store, { puts, removals: [], ...(await recallStore(project.id, name)) })
  }
  const issues = await loadOutgoingIssues(project.id, format)
  issueWriter?.write(store, issues)

  const written = [...store.changes].sort(([a], [b]) => (a < b ? -1 : 1))
  const files = new Map(written.map(([path, bytes]) => [`${format.home}/${path}`, bytes!]))
  const counts = { entries: puts.length, issues: issues.length, files: files.size }
  return { files, summary: { format: name, ...counts, leftOut, losses: findLosses(format, puts) } }
}

function unmarkableState(
  writer: EntryWriter,
  { entry }: WholeEntry,
  { original }: EntryPut,
): keyof ExportSummary['leftOut'] | null {
  if (entry.status === 'merged') return 'merged'
  if (entry.status === 'archived') return writer.canMark('archived', original) ? null : 'archived'
  return entry.validity === 'valid' || writer.canMark('unverified', original) ? null : 'unverified'
}
