import type { Admin } from '@/lib/access/actor'
import { authorize, type Access } from '@/lib/access/authorize'
import type { Permission } from '@/lib/access/permissions'
import { DAY_MS } from '@/lib/core/time'
import { db, transaction } from '@/lib/db/client'
import type { Entry } from '@/lib/db/records/entry'
import { insertIssues, type NewIssue } from '@/lib/issues/write-issues'
import { archiveEntries } from '@/lib/knowledge/entries/archive-entries'
import { createEntry } from '@/lib/knowledge/library/create-entry'
import { updateEntry } from '@/lib/knowledge/library/update-entry'
import { giveFeedback } from '@/lib/knowledge/trust/give-feedback'
import { BLANK_CONTENT, pickContent } from '@/lib/model/entry'
import { prepareOutput } from '@/lib/outputs/publishing/prepare-output'
import { publishOutput } from '@/lib/outputs/publishing/publish-output'
import { createProject } from '@/lib/projects/create-project'
import { writeProject } from '@/lib/projects/write-project'
import { withDefinitions } from '@/lib/repository/definitions/read-definitions'
import { putFiles } from '@/lib/repository/write-files'
import { sampleEntries, sampleIssues } from './content/all'
import { sampleFiles } from './content/files'
import type { SampleEntry, SampleIssue } from './content/types'
import { signed, type History } from './history'
import { putSampleChanges } from './put-sample-changes'
import { replayConversations } from './replay-conversations'
import { helpedIssuesOf, replayCuration } from './replay-curation'

/** The issues of these last days go through triage. */
const NEW_FOR_DAYS = 14

/** Loads the sample project through the real operations, and returns its key. There is only one. */
export async function loadSample(admin: Admin): Promise<string> {
  const existing = await db().project.findFirst({ where: { isSample: true } })
  if (existing) return existing.key

  const key = await freeKey()
  const loadedAt = Date.now()
  const dateOf = (daysAgo: number): Date => new Date(loadedAt - daysAgo * DAY_MS)
  const history = { key, dateOf }
  const files = await Promise.all(
    sampleFiles.map((file) => withDefinitions({ ...file, stamp: '' })),
  )

  // One transaction, so that nobody ever sees half of it.
  const access = await transaction(async () => {
    await createProject(admin, { key, name: 'Outdoor shop', isSample: true })
    const full = (await authorize(admin, key, 'entry.write')) as Access<Permission>
    await writeProject(full, async (write) => {
      const issueIds = await insertIssues(
        write,
        sampleIssues.map((issue) => toNewIssue(issue, history)),
      )
      for (const [at, issueId] of issueIds.entries())
        if (sampleIssues[at]!.created <= NEW_FOR_DAYS) write.emit({ type: 'issue.opened', issueId })
      await putFiles(write, files)
      await putSampleChanges(write, history)
    })
    await replayEntries(full, history)
    return full
  })

  for (const { number, publish = [] } of sampleIssues) {
    for (const kind of publish) {
      const prepared = await prepareOutput(access, {
        issue: `${key}-${number}`,
        kind,
        notes: 'keep',
      })
      await publishOutput(signed(access, 'Sample PM', dateOf(0.5)), prepared)
    }
  }
  await replayCuration(access, history)
  await replayConversations(access, history)
  return key
}

async function replayEntries(access: Access<Permission>, { key, dateOf }: History): Promise<void> {
  const stored = new Map<SampleEntry, Entry>()
  for (const sample of sampleEntries) {
    const helped = helpedIssuesOf(sample)
    let entry = await createEntry(signed(access, sample.author, dateOf(sample.created)), {
      ...pickContent({ ...BLANK_CONTENT, ...sample }),
      confidence: sample.confidence - 10 * helped.length,
      timesApplied: sample.timesApplied - helped.length,
      sourceIssue: sample.fromIssue ? `${key}-${sample.fromIssue}` : null,
    })
    for (const { on, by, reason, changes } of sample.edits ?? []) {
      const content = { ...pickContent(entry), ...changes }
      const edit = { key: entry.key, baseVersion: entry.version, content, reason }
      entry = await updateEntry(signed(access, by, dateOf(on)), edit)
    }
    for (const { number, closed } of helped) {
      const feedback = { key: entry.key, verdict: 'helped', issue: `${key}-${number}` } as const
      await giveFeedback(signed(access, 'Sample engineer', dateOf(closed!.on)), feedback)
    }
    stored.set(sample, entry)
  }

  for (const [{ archived }, entry] of stored) {
    if (!archived) continue
    const successor = [...stored].find(([{ title }]) => title === archived.supersededBy)?.[1]
    await archiveEntries(signed(access, archived.by, dateOf(archived.on)), {
      targets: [{ key: entry.key, baseVersion: entry.version }],
      reason: archived.reason,
      supersededBy: successor?.key,
    })
  }
}

function toNewIssue(issue: SampleIssue, { key, dateOf }: History): NewIssue {
  const { title, body, status, type, labels, closed, parent } = issue
  return {
    title,
    body,
    status,
    type,
    labels,
    key: `${key}-${issue.number}`,
    resolution: closed?.resolution ?? '',
    parentKey: parent ? `${key}-${parent}` : null,
    dependencies: (issue.dependsOn ?? []).map((number) => `${key}-${number}`),
    createdAt: dateOf(issue.created),
    closedAt: closed && dateOf(closed.on),
    comments: (issue.comments ?? []).map((comment, at) => ({
      sourceId: String(at),
      author: comment.by,
      body: comment.body,
      createdAt: dateOf(comment.on),
      original: {},
    })),
  }
}

async function freeKey(): Promise<string> {
  const taken = (await db().project.findMany({ select: { key: true } })).map(({ key }) => key)
  let key = 'DEMO'
  for (let copy = 2; taken.includes(key); copy += 1) key = `DEMO${copy}`
  return key
}
