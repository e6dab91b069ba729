import type { Access } from '@/lib/access/authorize'
import { inBatches, unique } from '@/lib/core/lists'
import { FoundSecrets } from '@/lib/core/secrets/found-secrets'
import { KnownSecrets } from '@/lib/core/secrets/known-secrets'
import { changedColumns, textsOf, type Row } from '@/lib/core/secrets/row-texts'
import type { Secret } from '@/lib/core/secrets/secret'
import { yieldToRequests } from '@/lib/core/yield-to-requests'
import { db, unmasked } from '@/lib/db/client'
import { eraseDeletedText } from '@/lib/db/erase-deleted-text'
import { placeSchema, rowAt, type Place } from '@/lib/db/stored-secrets/place'
import { modelOf } from '@/lib/db/stored-secrets/tables'
import { requestJob } from '@/lib/jobs/job-queue'
import { textsSchema } from '@/lib/model/stored-entry'
import { removeFullReports } from '@/lib/outputs/publishing/save-full-report'
import { writeProject, type Write } from '@/lib/projects/write-project'
import { dropLostReferences } from '@/lib/repository/changes/write-changes'
import { findSecretsJob, secretHashOf } from './scan-project'

const SECRETS_PER_WRITE = 20

/**
 * Replaces these secrets for good, wherever they were found, and returns how many that was. It is
 * no edit, so it makes no revision: readers have been given the same text all along.
 */
export async function removeSecrets(
  access: Access<'entry.purge'>,
  secretHashes: string[],
): Promise<number> {
  let removed = 0
  for (const batch of inBatches(unique(secretHashes), SECRETS_PER_WRITE)) {
    await yieldToRequests()
    removed += await writeProject(access, (write) => unmasked(() => remove(write, batch)))
  }
  await removeFullReports(access.project.key)
  await eraseDeletedText()
  return removed
}

async function remove(write: Write, secretHashes: string[]): Promise<number> {
  const { projectId } = write
  const where = { projectId, fingerprint: { in: secretHashes } }
  const findings = await db().storedSecret.findMany({ where })
  if (findings.length === 0) return 0
  const places = findings.map(({ place }) => placeSchema.parse(place))
  const isChosen = (secret: Secret): boolean =>
    secretHashes.includes(secretHashOf(projectId, secret))

  const secrets: Secret[] = []
  for (const place of places) {
    const { secrets: held } = await FoundSecrets.inSlices(textsOf((await rowAt(place)) ?? {}))
    secrets.push(...held.filter(isChosen))
  }
  const known = new KnownSecrets(secrets)
  for (const place of places) {
    const row = (await rowAt(place)) ?? {}
    const texts = textsOf(row)
    const cleared = (await FoundSecrets.inSlices(texts)).without(isChosen, known)
    await rewrite(write, place, changedColumns(row, texts, cleared))
  }

  await db().storedSecret.deleteMany({ where })
  const count = unique(findings.map(({ fingerprint }) => fingerprint)).length
  write.emit({ type: 'secrets.removed', count })
  // A scan that is under way would list them again.
  await requestJob(projectId, findSecretsJob)
  return count
}

/** With what follows from the text: sizes, the rows that filter by it, search and vectors. */
async function rewrite(write: Write, { table, rowKey, owner }: Place, columns: Row): Promise<void> {
  if (Object.keys(columns).length === 0) return
  const changed = { changedAt: write.change }
  const data = {
    ...columns,
    ...(table === 'artifact' && { size: (columns.content as Uint8Array).length }),
    ...(['repositoryFile', 'change'].includes(table) && changed),
  }
  await modelOf(table).updateMany({ where: rowKey, data })
  if (table === 'change') await dropLostReferences(write, String(rowKey.commit))

  if (owner.type !== 'entry' && owner.type !== 'issue') return
  await modelOf(owner.type).updateMany({ where: { id: owner.id }, data: changed })
  await db().embedding.deleteMany({ where: { ownerId: owner.id } })
  if (table === 'entry' && columns.keywords) {
    await db().entryKeyword.deleteMany({ where: { entryId: owner.id } })
    await db().entryKeyword.createMany({
      data: folded(columns.keywords).map((keyword) => ({ entryId: owner.id, keyword })),
    })
  }
  if (table === 'issue' && columns.labels) {
    await db().issueLabel.deleteMany({ where: { issueId: owner.id } })
    await db().issueLabel.createMany({
      data: folded(columns.labels).map((label) => ({ issueId: owner.id, label })),
    })
  }
}

function folded(list: unknown): string[] {
  return unique(textsSchema.parse(list).map((item) => item.toLowerCase()))
}
