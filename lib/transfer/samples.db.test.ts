import fs from 'node:fs'
import { describe, expect, test } from 'vitest'
import { db } from '@/lib/db/client'
import { listWholeIssues } from '@/lib/issues/list-issues'
import { findSections } from '@/lib/issues/sections'
import { revertPublication } from '@/lib/reports/revert-publication'
import { hasShared, sharedPath } from '@/lib/testing/files'
import { importInto, newProject, preview, publish } from '@/lib/testing/projects'

function samples() {
  const rows = fs
    .readFileSync(sharedPath('samples/SOURCES.tsv'), 'utf8')
    .trim()
    .split('\n')
    .map((line) => line.split('\t'))
  return rows
    .filter(([folder]) => /^(?:tiki|conductor|worklog)\//.test(folder!))
    .map(([folder, , , , records]) => {
      const stated = new Map(
        records!.split('; ').map((record) => record.split('=') as [string, string]),
      )
      const total = (...names: string[]) =>
        names.reduce((sum, name) => sum + Number(stated.get(name) ?? 0), 0)
      return {
        folder: folder!,
        entries: total('entry_files', 'errors', 'pattern_bullets', 'pattern_h3_blocks'),
        issues: folder!.startsWith('tiki') ? 0 : total('workitem', 'metadata.json'),
        deleted: total('workitem_deleted'),
        comments: total('comment', 'retrospective.md'),
      }
    })
}

describe.skipIf(!hasShared)('real repositories', () => {
  test.each(hasShared ? samples() : [])(
    '$folder imports with its true counts, once',
    async ({ folder, entries, issues, deleted, comments }) => {
      const access = await newProject()
      const location = sharedPath(`samples/${folder}`)
      expect(await importInto(access, location)).toMatchObject({
        entries: { created: entries },
        issues: { created: issues },
        problems: [],
      })
      expect(await listWholeIssues(access)).toHaveLength(issues - deleted)
      expect(
        await db().issueComment.count({ where: { issue: { projectId: access.project.id } } }),
      ).toBe(comments)
      expect(await importInto(access, location)).toMatchObject({
        entries: { unchanged: entries },
        issues: { unchanged: issues },
      })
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
      expect((await preview(access, 'related', key)).description).toBe(body)
    }
  })
})
