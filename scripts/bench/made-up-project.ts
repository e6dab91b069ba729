import { OPERATOR } from '@/lib/access/actor'
import { authorize, type Access } from '@/lib/access/authorize'
import { inBatches } from '@/lib/core/lists'
import { db } from '@/lib/db/client'
import { insertIssues } from '@/lib/issues/write-issues'
import { insertEntries } from '@/lib/knowledge/entries/write-entries'
import { BLANK_CONTENT } from '@/lib/model/entry'
import { createProject } from '@/lib/projects/create-project'
import { writeProject, type Write } from '@/lib/projects/write-project'
import { quantise } from '@/lib/ranking/vectors'
import { putFiles } from '@/lib/repository/write-files'
import { saveVectors } from '@/lib/search/embed-backlog'
import { openIndex } from '@/lib/search/open-index'
import { madeUpIssues, madeUpText, madeUpVector } from './made-up-text'
import { seeded } from './random'

const ROWS_PER_WRITE = 500

/** Stores the project SHOP: that many issues, a fifth as many entries, half as many files, and vectors. */
export async function storeMadeUpProject(issueCount: number): Promise<Access<'entry.propose'>> {
  await createProject(OPERATOR, { key: 'SHOP', name: 'Shop' })
  const access = await authorize(OPERATOR, 'SHOP', 'entry.propose')
  const random = seeded(3)
  const store = async <Row>(
    rows: Row[],
    insert: (write: Write, batch: Row[]) => Promise<unknown>,
  ): Promise<void> => {
    for (const batch of inBatches(rows, ROWS_PER_WRITE))
      await writeProject(access, (write) => insert(write, batch))
  }

  const issues = madeUpIssues(issueCount).map((issue) => ({
    ...issue,
    status: 'open',
    resolution: '',
    parentKey: null,
    dependencies: [],
    createdAt: new Date(issue.createdAt),
  }))
  await store(issues, insertIssues)

  const entries = Array.from({ length: issueCount / 5 }, (_, at) => {
    const text = madeUpText(120, random)
    const kind = at % 3 === 0 ? ('error' as const) : ('pattern' as const)
    const keywords = text.title.split(' ', 4)
    return { ...BLANK_CONTENT, ...text, kind, keywords, category: `area-${at % 20}` }
  })
  await store(entries, (write, batch) =>
    insertEntries(write, batch, { action: 'imported', reason: '' }),
  )
  // As if the search for duplicates, which follows an import, had finished.
  await db().entry.updateMany({ data: { comparedVersion: 1 } })

  const files = Array.from({ length: issueCount / 2 }, (_, at) => {
    const { title, body } = madeUpText(300, random)
    const path = `src/${title.split(' ', 3).join('/')}-${at}.${at % 10 === 0 ? 'md' : 'ts'}`
    return { path, content: body, definitions: [], stamp: '' }
  })
  await store(files, putFiles)

  const { vectors } = (await openIndex(access)).index
  for (const texts of inBatches(vectors!.backlog(Infinity), ROWS_PER_WRITE)) {
    const embedded = texts.map((text) => ({ ...text, vector: quantise(madeUpVector(random)) }))
    await saveVectors(access, vectors!.model, embedded)
  }
  return access
}
