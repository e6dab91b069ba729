import { isDeepStrictEqual } from 'node:util'
import type { Access } from '@/lib/access/authorize'
import { decodeText } from '@/lib/core/decode-text'
import { hashOf } from '@/lib/core/hash'
import { groupBy, inBatches } from '@/lib/core/lists'
import { yieldingToRequests } from '@/lib/core/yield-to-requests'
import { db } from '@/lib/db/client'
import { toAnchor } from '@/lib/db/records/anchor'
import { toEntry, type Entry } from '@/lib/db/records/entry'
import type { Prisma } from '@/lib/db/rows'
import { setMetadata } from '@/lib/knowledge/entries/write-entries'
import { codeBlock, codeSpan } from '@/lib/markdown/escape'
import { hasDrifted, type Drift } from '@/lib/model/anchor'
import { shortCommit } from '@/lib/model/change'
import { isGlob } from '@/lib/model/globs'
import { plainPath } from '@/lib/model/paths-in-git'
import { writeProject, type Write } from '@/lib/projects/write-project'
import type { History } from '@/lib/repository/history'
import { catchUpOnNames, type Touched } from '@/lib/repository/names/catch-up-on-names'
import { Code } from '@/lib/repository/names/code'
import { wordOfPath } from '@/lib/repository/names/defined-in-line'
import { mayBeAnchor } from './bind-citation'
import { findCitations } from './citations'
import { adviceIn, goneNamedIn } from './reliance'
import { resolveAnchors, type FoundAnchor } from './resolve-anchors'

interface Checked {
  entry: Entry
  earlier: FoundAnchor[]
  anchors: FoundAnchor[]
  facts: Pick<Entry, 'drift' | 'missingFiles'>
}

const ENTRIES_PER_WRITE = 50
/** It keeps what it has parsed, so it is replaced now and then. */
const WRITES_PER_CODE = 10
const VALUES_PER_QUERY = 500

/** Ties entries to the code. It looks only at those whose text has changed, or the code under them. */
export async function checkAnchors(
  access: Access,
  history: History,
  among?: Prisma.EntryWhereInput,
): Promise<void> {
  const projectId = access.project.id
  if (!(await db().entry.findFirst({ where: { projectId }, select: { id: true } }))) return
  if (!(await catchUpOnCode(access, history))) return
  const due = await db().entry.findMany({
    where: { ...among, projectId, anchoredVersion: { lt: db().entry.fields.version } },
    select: { id: true },
  })
  for (const some of inBatches(due, ENTRIES_PER_WRITE * WRITES_PER_CODE)) {
    const code = new Code(projectId, history)
    for (const batch of inBatches(some, ENTRIES_PER_WRITE)) {
      const ids = batch.map(({ id }) => id)
      const entries = (await db().entry.findMany({ where: { id: { in: ids } } })).map(toEntry)
      const earlier = await readAnchors(ids)
      const checked: Checked[] = []
      for await (const entry of yieldingToRequests(entries))
        checked.push(await check(code, entry, earlier.get(entry.id) ?? []))
      await writeProject(access, (write) => save(write, history.head, checked))
    }
  }
}

/** Reads the new commits, and marks the entries that they concern for the next check. */
export function catchUpOnCode(access: Access, history: History): Promise<boolean> {
  return catchUpOnNames(access, history, markDue)
}

async function markDue({ projectId }: Write, touched: Touched): Promise<void> {
  const mark = (where: Prisma.EntryWhereInput): Promise<unknown> =>
    db().entry.updateMany({ where: { ...where, projectId }, data: { anchoredVersion: 0 } })
  if (!touched) return void (await mark({}))
  const lookups = [
    ...inBatches(touched.words, VALUES_PER_QUERY).map((words) => ({
      wordHash: { in: words.map(hashOf) },
    })),
    ...inBatches(touched.paths, VALUES_PER_QUERY).map((paths) => ({ path: { in: paths } })),
  ]
  for (const lookup of lookups) {
    const rows = await db().anchor.findMany({
      where: { projectId, ...lookup },
      select: { entryId: true },
    })
    for (const batch of inBatches(rows, VALUES_PER_QUERY))
      await mark({ id: { in: batch.map(({ entryId }) => entryId) } })
  }
}

async function readAnchors(entryIds: string[]): Promise<Map<string, FoundAnchor[]>> {
  const rows = await db().anchor.findMany({
    where: { entryId: { in: entryIds } },
    orderBy: { name: 'asc' },
  })
  return groupBy(rows.map(toAnchor), ({ entryId }) => entryId)
}

async function check(code: Code, entry: Entry, earlier: FoundAnchor[]): Promise<Checked> {
  const body = entry.body || (await artifactsOf(entry))
  const listed = entry.derived.includes('files') ? [] : entry.files.filter((file) => !isGlob(file))
  const written = (['summary', 'guidance'] as const).filter(
    (field) => !entry.derived.includes(field),
  )
  const text = [
    entry.title,
    ...written.map((field) => entry[field]),
    ...listed.map((file) => codeSpan(plainPath(file))),
    entry.derived.includes('snippet') ? '' : codeBlock(entry.snippet),
    body,
    `## Symptoms\n\n${entry.appliesWhen}`,
  ].join('\n\n')
  const citations = findCitations(text)
  await code.prepare(citations.filter(mayBeAnchor).map(({ word }) => word))
  const isOwnFix = (commit: string): Promise<boolean> => isFixOf(code, entry, text, commit)
  const anchors = await resolveAnchors(code, { citations, isOwnFix }, earlier)

  const drift = anchors.flatMap(({ name, state, commit, successor, isRemoved, acceptedCommit }) =>
    state === 'present' || state === 'unknown' || isRemoved || commit === acceptedCommit
      ? []
      : { name, state, commit: commit!, successor },
  )
  const reliedOn = drift.length > 0 ? goneNamedIn(adviceIn({ ...entry, body }), drift) : []
  return {
    entry,
    earlier,
    anchors,
    facts: {
      drift: drift
        .map((each) => ({ ...each, isReliedOn: reliedOn.includes(each) }))
        .sort(gravestFirst),
      missingFiles: listed.filter((file) => !code.history.has(plainPath(file))),
    },
  }
}

/** The entry names the commit, or the commit brought the entry's own file. */
async function isFixOf(code: Code, entry: Entry, text: string, commit: string): Promise<boolean> {
  const { source, learnedFrom } = entry
  if (`${text} ${source} ${learnedFrom}`.includes(shortCommit(commit))) return true
  const rows = source ? await code.changesOf(wordOfPath(source), 'file') : []
  const own = rows.filter((row) => row.commit === commit)
  return own.some(({ path }) => path === source) && !own.some(({ isRemoved }) => isRemoved)
}

async function artifactsOf({ id }: Entry): Promise<string> {
  const rows = await db().artifact.findMany({
    where: { entryId: id, removedIn: null, path: { endsWith: '.md' } },
  })
  return rows.map(({ content }) => decodeText(content) ?? '').join('\n\n')
}

function gravestFirst(a: Drift, b: Drift): number {
  const rankOf = ({ state, isReliedOn }: Drift): number =>
    isReliedOn ? -1 : ['gone', 'moved', 'changed'].indexOf(state)
  return rankOf(a) - rankOf(b) || a.name.localeCompare(b.name, 'en')
}

/** What has changed meanwhile, in the code, an entry or its anchors, waits for the next check. */
async function save(write: Write, head: string, checked: Checked[]): Promise<void> {
  const { projectId } = write
  if ((await db().codeNameCursor.count({ where: { projectId, head } })) === 0) return
  const stored = await readAnchors(checked.map(({ entry }) => entry.id))
  for (const { entry, earlier, anchors, facts } of checked) {
    const { id: entryId, version } = entry
    if (!isDeepStrictEqual(stored.get(entryId) ?? [], earlier)) continue
    const { count } = await db().entry.updateMany({
      where: { id: entryId, version },
      data: { anchoredVersion: version },
    })
    if (count === 0) continue
    if (earlier.length > 0) await db().anchor.deleteMany({ where: { entryId } })
    await db().anchor.createMany({
      data: anchors.map((anchor) => ({ ...anchor, entryId, projectId })),
    })
    if (isDeepStrictEqual(facts, { drift: entry.drift, missingFiles: entry.missingFiles })) continue
    await setMetadata(write, entry, { ...facts, hasMissingFiles: facts.missingFiles.length > 0 })
    const isNews =
      facts.drift.some(hasDrifted) && !entry.drift.some(hasDrifted) && entry.status === 'active'
    write.emit({ type: isNews ? 'entry.drifted' : 'entry.checked', entry })
  }
}
