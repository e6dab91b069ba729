// What an earlier release imported, and this one would not: it is taken out of service.
import { hashOf } from '@/lib/core/hash'
import { db } from '@/lib/db/client'
import { marksSchema } from '@/lib/db/records/source'
import { readDecisionRecord } from '@/lib/formats/adr/decision-record'
import { completeEntry } from '@/lib/formats/complete-entry'
import { readPatterns } from '@/lib/formats/conductor/conductor-patterns'
import { stemOf } from '@/lib/formats/reading/paths'
import { createProblemLog } from '@/lib/formats/reading/problem-log'
import { toProposal, WITH_TARGETS } from '@/lib/knowledge/proposals/stored-proposal'
import { snapshotSchema } from '@/lib/model/stored-entry'
import type { LeftOut } from '../sources/read-sources'
import { identityOf, knownOf, toKnown, type KnownRecord, type Match } from './match-records'
import { isFromEarlierReading } from './same-record'

export interface Misread {
  known: KnownRecord
  reason: string
}

type Earlier = KnownRecord & { format: string; identity: string }

export async function findMisread(
  projectId: string | null,
  leftOut: LeftOut[],
  matches: Match<unknown>[],
): Promise<Misread[]> {
  if (!projectId || leftOut.length === 0) return []
  const present = new Set(
    matches.flatMap((match) => [knownOf(match)?.id, knownOf(match)?.targetId]),
  )
  const rows = await db().sourceRecord.findMany({
    where: {
      projectId,
      OR: [{ entry: { status: 'active' } }, { entryId: null, proposal: { status: 'waiting' } }],
    },
    omit: { original: true, attachments: true },
  })
  const absent = rows
    .filter(({ id, entryId }) => !present.has(id) && !present.has(entryId ?? id))
    .filter(({ marks }) => isFromEarlierReading(marksSchema.parse(marks)))
    .map((row): Earlier => ({ ...toKnown(row), format: row.format, identity: row.identity }))

  const found = new Map<string, Misread>()
  for (const { origin, files, covers, isOnTheSide } of leftOut) {
    const originMark = hashOf(origin)
    const fromHere = absent.filter(({ marks }) => marks.origin === originMark)
    const mistaken = takenForPatterns(fromHere, files)
    const refused = new Set(files.map(({ path }) => identityOf('entry', 'adr', stemOf(path), '')))
    for (const known of fromHere) {
      const reason =
        (isOnTheSide(`${known.store}/`) &&
          `It came from ${known.store}, in a worktree or a folder that git ignores`) ||
        (mistaken.has(known) && 'Its file is not one of Conductor’s') ||
        (known.format === 'adr' &&
          (await whyNoDecision(known, refused.has(known.identity), covers)))
      if (reason) found.set(known.id, { known, reason })
    }
  }
  return [...found.values()]
}

/** Any file with "patterns" in its name was read as Conductor's. It may have changed a little since. */
function takenForPatterns(records: Earlier[], files: LeftOut['files']): Set<Earlier> {
  const log = createProblemLog()
  const identities = new Set(
    files
      .filter(({ path }) => /patterns[^/]*\.md$/i.test(path))
      .flatMap((file) => log.file(file, (text) => readPatterns(text, file.label, log)) ?? [])
      .map((record) => identityOf('entry', 'conductor', null, completeEntry(record).content.title)),
  )
  const all = records.filter(({ format, store }) => format === 'conductor' && store === 'conductor')
  const inFiles = all.filter(({ identity }) => identities.has(identity))
  if (inFiles.length * 2 <= all.length) return new Set(inFiles)
  // Conductor's real files have the same store, so only what came with these is taken for theirs.
  const times = new Set(inFiles.map(({ importedAt }) => importedAt.getTime()))
  return new Set(all.filter(({ importedAt }) => times.has(importedAt.getTime())))
}

/** By the text that it came with, since its file is no longer among those that are read. */
async function whyNoDecision(
  known: KnownRecord,
  isRefused: boolean,
  covers: LeftOut['covers'],
): Promise<string | null> {
  const imported = await importedText(known)
  if (!imported || !(isRefused || covers(imported.source))) return null
  const { source, title, body } = imported
  const text = `# ${title}\n\n${body}`
  const [filed, loose] = [source, source.split('/').at(-1)!].map((path) =>
    readDecisionRecord(path, {}, text),
  )
  if (filed!.likeness === 'template') return 'It is a template, and not a decision'
  // A file from anywhere was put into docs/adr if a line of it opened with "Decision".
  const wasGuessed = known.store === 'docs/adr' && /^(?:#+ *)?Decision\b/im.test(body)
  return wasGuessed && loose!.likeness !== 'sure' && (isRefused || filed!.likeness !== 'sure')
    ? 'It is not a decision record'
    : null
}

async function importedText({
  targetId,
  proposalId,
}: KnownRecord): Promise<{ source: string; title: string; body: string } | null> {
  if (!targetId) {
    const row = await db().proposal.findUnique({
      where: { id: proposalId! },
      include: WITH_TARGETS,
    })
    const { content, source } = row ? toProposal(row).draft : {}
    return content && source?.source ? { ...content, source: source.source } : null
  }
  const first = await db().revision.findFirst({
    where: { entryId: targetId, version: 1 },
    include: { entry: { select: { source: true } } },
  })
  return first?.entry.source
    ? { ...snapshotSchema.parse(first.snapshot), source: first.entry.source }
    : null
}
