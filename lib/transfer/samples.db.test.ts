import fs from 'node:fs'
import { describe, expect, test } from 'vitest'
import { hashOf } from '@/lib/core/hash'
import { db } from '@/lib/db/client'
import { EXPORT_FORMATS } from '@/lib/formats/formats'
import { requireIssue } from '@/lib/issues/find-issue'
import { listWholeIssues } from '@/lib/issues/list-issues'
import { findSections } from '@/lib/model/sections'
import { revertPublication } from '@/lib/outputs/publishing/revert-publication'
import { hasShared, scratchFolder, sharedPath } from '@/lib/testing/files'
import { editEntry, importInto, newProject, preview, publish } from '@/lib/testing/projects'
import {
  editIssue,
  entriesOf,
  exportCopy,
  portableState,
  rewritten,
  textsIn,
} from '@/lib/testing/transfer'
import { exportProject } from './exporting/export-project'
import { exportToFolder } from './exporting/export-to-folder'

const digestOf = (files: Map<string, Uint8Array>) =>
  Array.from(files, ([path, bytes]) => [path, hashOf(bytes)])

function samples() {
  const rows = fs
    .readFileSync(sharedPath('samples/SOURCES.tsv'), 'utf8')
    .trim()
    .split('\n')
    .map((line) => line.split('\t'))
  return rows
    .filter(([folder]) => /^(?!folder$|claude-code|codex|chatgpt)/.test(folder!))
    .map(([folder, , , , records]) => {
      const stated = new Map(
        records!.split('; ').map((record) => record.split('=') as [string, string]),
      )
      const total = (...names: string[]) =>
        names.reduce((sum, name) => sum + Number(stated.get(name) ?? 0), 0)
      return {
        folder: folder!,
        format: folder!.split('/')[0]!,
        entries: total(
          'entry_files',
          'errors',
          'pattern_bullets',
          'pattern_h3_blocks',
          'knowledge_items',
          'adrs',
          'md_files',
        ),
        issues: total('workitem', 'issues', folder!.startsWith('conductor') ? 'metadata.json' : ''),
        deleted: total('workitem_deleted', 'tombstones'),
        comments: total('comment', 'retrospective.md'),
        artifacts: total('artifacts'),
      }
    })
}

describe.skipIf(!hasShared)('real repositories', () => {
  test.each(hasShared ? samples() : [])(
    '$folder imports with its true counts, once, and survives a round trip',
    async ({ folder, format, entries, issues, deleted, comments, artifacts }) => {
      const [access, start] = [await newProject(), new Date()]
      const location = sharedPath(`samples/${folder}`)
      const summary = await importInto(access, location)
      expect(summary).toMatchObject({ entries: { created: entries }, issues: { created: issues } })
      expect(
        summary.problems.filter(({ message }) => !/front matter|quotes|secret/.test(message)),
      ).toEqual([])
      expect(
        await db().artifact.count({ where: { entry: { projectId: access.project.id } } }),
      ).toBe(artifacts)
      expect(await listWholeIssues(access)).toHaveLength(issues - deleted)
      expect(
        await db().issueComment.count({ where: { issue: { projectId: access.project.id } } }),
      ).toBe(comments)
      expect(await importInto(access, location)).toMatchObject({
        entries: { unchanged: entries },
        issues: { unchanged: issues },
      })
      if (!EXPORT_FORMATS.some(({ name }) => name === format)) return

      const exported = await exportCopy(access, format)
      const copy = await newProject(exported.folder)
      expect(exported.summary.losses).toEqual([])
      expect(await portableState(copy, format, start)).toEqual(
        await portableState(access, format, start),
      )
      expect(digestOf((await exportProject(copy, format)).files)).toEqual(digestOf(exported.files))
    },
  )

  const writable = (hasShared ? samples() : []).filter(({ format }) =>
    EXPORT_FORMATS.some(({ name }) => name === format),
  )
  test.each(writable)(
    '$folder takes an edit to each record, and loses no word of its own',
    async ({ folder, format }) => {
      const copy = scratchFolder()
      fs.cpSync(sharedPath(`samples/${folder}`), copy, { recursive: true })
      const access = await newProject(copy)
      if (JSON.stringify(textsIn(copy)).includes('__worklog_sync__'))
        return expect(exportToFolder(access, format, copy)).rejects.toThrow(/only recent changes/)
      // A store that is not in its usual place gains a copy there.
      await exportToFolder(access, format, copy)
      const before = textsIn(copy)
      expect(await exportToFolder(access, format, copy)).toMatchObject({ written: [], byHand: [] })

      const edit = (text: string) =>
        text.replace(/(?<=^[^]{45,99}\p{L} )\p{L}{3,}(?= \p{L})/u, '$&_EDIT_')
      let edits = 0
      for (const entry of await entriesOf(access)) {
        const field = (['body', 'guidance', 'summary'] as const).find(
          (name) => !entry.derived.includes(name) && edit(entry[name]) !== entry[name],
        )
        if (!field || entry.status !== 'active') continue
        await editEntry(access, entry, { [field]: edit(entry[field]) })
        edits += 1
      }
      for (const { key, body } of (await listWholeIssues(access)).slice(0, 20)) {
        if (edit(body) === body) continue
        await editIssue(access, key, { body: edit(body) })
        edits += 1
      }
      expect(await exportToFolder(access, format, copy)).toMatchObject({ byHand: [] })
      const after = textsIn(copy)
      expect(JSON.stringify(after).match(/_EDIT_/g)?.length ?? 0).toBeGreaterThanOrEqual(edits)
      const plain = (texts: typeof before) =>
        rewritten(texts, (text) =>
          text
            .replaceAll('_EDIT_', '')
            .replace(/("(?:updatedAt|modified|lastUpdated)": ?)"[^"]*"/g, '$1'),
        )
      expect(plain(after)).toEqual(plain(before))
    },
  )

  test('every real report section is replaced without losing its prose, and reverts to the byte', async () => {
    const access = await newProject(sharedPath('samples/worklog'))
    const withReports = (await listWholeIssues(access)).filter(
      ({ body }) => findSections(body).length > 0,
    )
    expect(withReports.length).toBeGreaterThan(20)

    for (const { key, body } of withReports) {
      const publication = await publish(access, 'related', key)
      const { description, change } = await preview(access, 'related', key)
      expect(change, key).toBeNull()
      const lost = body.split('\n').filter((line) => !description.includes(line.trim()))
      expect(
        lost.filter((line) => !/^#+ (?:Related work|Repository file)| — matched: /i.test(line)),
        key,
      ).toEqual([])
      await revertPublication(access, publication)
      expect((await requireIssue(access.project.id, key)).body).toBe(body)
    }
  })
})
