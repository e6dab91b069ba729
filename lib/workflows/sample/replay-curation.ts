import type { Access } from '@/lib/access/authorize'
import type { Permission } from '@/lib/access/permissions'
import { putArtifact } from '@/lib/knowledge/artifacts/write-artifacts'
import { moveEntry, saveCollection } from '@/lib/knowledge/collections/manage-collections'
import { asTarget, requireEntry } from '@/lib/knowledge/entries/find-entry'
import { findDuplicates } from '@/lib/knowledge/merging/duplicates'
import { propose } from '@/lib/knowledge/review/propose'
import { giveFeedback } from '@/lib/knowledge/trust/give-feedback'
import { reportObserved } from '@/lib/knowledge/trust/report-observed'
import { BLANK_CONTENT, formatEntryKey, pickContent } from '@/lib/model/entry'
import { storeAnswer } from '@/lib/outputs/feedback/store-answer'
import { submitVerdict } from '@/lib/workflows/agents/agent-verdicts'
import { sampleEntries, sampleIssues } from './content/all'
import {
  sampleAgentVerdicts,
  sampleArchive,
  sampleArtifacts,
  sampleCollection,
  sampleHurts,
  sampleNewEntries,
  sampleReport,
  sampleUpdate,
} from './content/curation'
import type { SampleEntry, SampleIssue } from './content/types'
import { signed, type History } from './history'

const MAX_HELPED = 3

/** The later issues on its subject that an entry helped with. Its confidence rose by them. */
export function helpedIssuesOf(entry: SampleEntry): SampleIssue[] {
  const isOnSubject = ({ title, labels }: SampleIssue): boolean =>
    entry.keywords.some(
      (keyword) => labels.includes(keyword) || title.toLowerCase().includes(keyword),
    )
  const later = sampleIssues.filter(
    (issue) => issue.closed && issue.created < entry.created && isOnSubject(issue),
  )
  return later
    .slice(0, entry.archived ? 0 : Math.min(entry.timesApplied, MAX_HELPED))
    .sort((a, b) => b.closed!.on - a.closed!.on)
}

/** Leaves something waiting on each of a lead's and a reviewer's screens. */
export async function replayCuration(
  access: Access<Permission>,
  { key: project, dateOf }: History,
): Promise<void> {
  const lead = signed(access, 'Sample lead', dateOf(20))
  const collectionId = await saveCollection(lead, {
    name: sampleCollection.name,
    cap: sampleCollection.keys.length,
  })
  for (const key of sampleCollection.keys) await moveEntry(lead, { key, collectionId })
  for (const { text, ...artifact } of sampleArtifacts)
    await putArtifact(lead, { ...artifact, bytes: new TextEncoder().encode(text) })

  for (const { key, issue, on } of sampleHurts) {
    await giveFeedback(signed(access, 'Sample PM', dateOf(on)), {
      key,
      verdict: 'hurt',
      issue: `${project}-${issue}`,
    })
  }

  const engineer = signed(access, 'Sample engineer', dateOf(0.2))
  await reportObserved(engineer, sampleReport)
  const updated = await requireEntry(access.project.id, sampleUpdate.key)
  const content = { ...pickContent(updated), ...sampleUpdate.changes }
  await propose(engineer, {
    action: 'update',
    targets: [asTarget(updated)],
    content,
    reason: sampleUpdate.reason,
  })
  for (const { content: fields, reason } of sampleNewEntries) {
    await propose(engineer, { action: 'create', content: { ...BLANK_CONTENT, ...fields }, reason })
  }
  const retired = await requireEntry(access.project.id, sampleArchive.key)
  await propose(engineer, {
    action: 'archive',
    targets: [asTarget(retired)],
    reason: sampleArchive.reason,
  })
  await replayAgent(access, dateOf(0.3))
  await findDuplicates(access)
  await judgeHits(signed(access, 'Sample PM', dateOf(3)), project)
}

/** It has no token, so that loading the sample opens no way in. */
async function replayAgent(access: Access<Permission>, at: Date): Promise<void> {
  const agent = { projectKey: access.project.key, role: 'contributor', isTrusted: false } as const
  const actor = { id: 'sample-agent', name: 'Sample agent', isAdmin: false, agent }
  for (const { key, issue, ...verdict } of sampleAgentVerdicts)
    await submitVerdict(
      { ...access, actor, at },
      { type: 'entry', key },
      {
        ...verdict,
        issue: `${agent.projectKey}-${issue}`,
      },
    )
}

/** An entry is relevant to the issue that taught it, and not to one where it did harm. */
async function judgeHits(access: Access<'feedback.give'>, project: string): Promise<void> {
  const taught = sampleEntries.flatMap(({ fromIssue }, at) =>
    fromIssue ? [{ key: formatEntryKey(at + 1), issue: fromIssue, answer: 'useful' as const }] : [],
  )
  const harmed = sampleHurts.map(({ key, issue }) => ({
    key,
    issue,
    answer: 'irrelevant' as const,
  }))
  for (const { key, issue, answer } of [...taught, ...harmed])
    await storeAnswer(access, { type: 'entry', key, issue: `${project}-${issue}`, answer })
}
