import type { Access } from '@/lib/access/authorize'
import { AppError } from '@/lib/core/app-error'
import { encrypt, decrypt } from '@/lib/core/encryption'
import { requireUnchanged } from '@/lib/core/require-unchanged'
import { db } from '@/lib/db/client'
import { cancelJob } from '@/lib/jobs/job-queue'
import type { DistillerName } from '@/lib/model/conversation'
import { writeProject } from '@/lib/projects/write-project'
import { resetJudging } from './judge'
import { modelSchema, type ModelInput } from './model-schemas'
import { DEFAULT_HITS_PER_DAY, PROVIDERS } from './providers'

/** What every member may know: above all, where their text would go. */
export interface ModelSummary extends Required<Omit<ModelInput, 'key' | 'seen'>> {
  host: string
  hasKey: boolean
}

export type ModelConnection = ModelSummary & { key: string | null }

export async function getModel({ project }: Access): Promise<ModelSummary | null> {
  const row = await db().languageModel.findUnique({ where: { projectId: project.id } })
  if (!row) return null
  const { url, name, chunkTokens, tokenCap, judgesHits, hitsPerDay } = row
  const provider = modelSchema.shape.provider.parse(row.provider)
  const host = new URL(url).host
  const hasKey = row.sealedKey !== null
  return { provider, url, name, chunkTokens, tokenCap, judgesHits, hitsPerDay, host, hasKey }
}

export async function connectModel(access: Access): Promise<ModelConnection> {
  const row = await db().languageModel.findUnique({ where: { projectId: access.project.id } })
  const model = await getModel(access)
  if (!row || !model) throw noModel()
  return { ...model, key: row.sealedKey && decrypt(row.sealedKey, 'The model’s key') }
}

export async function requireDistiller(access: Access, distiller: DistillerName): Promise<void> {
  if (distiller === 'model' && !(await getModel(access))) throw noModel()
}

export function setModel(
  access: Access<'model.configure'>,
  { key, seen, ...given }: ModelInput,
): Promise<void> {
  const settings = {
    ...given,
    chunkTokens: given.chunkTokens ?? PROVIDERS[given.provider].chunkTokens,
    judgesHits: given.judgesHits ?? false,
    hitsPerDay: given.hitsPerDay ?? DEFAULT_HITS_PER_DAY,
  }
  return writeProject(access, async (write) => {
    const { projectId } = write
    requireUnchanged('the model', seen, await getModel(access))
    const before = await db().languageModel.findUnique({ where: { projectId } })
    const { origin, host } = new URL(settings.url)
    const isSameServer = before !== null && new URL(before.url).origin === origin
    const sealedKey = key ? encrypt(key) : isSameServer ? before.sealedKey : null
    if (settings.provider === 'anthropic' && !sealedKey)
      throw new AppError('invalid', 'Anthropic needs a key.', { key: 'Anthropic needs a key.' })
    if (!isSameServer) await cancelModelJobs(projectId)
    await resetJudging(projectId)
    await db().languageModel.upsert({
      where: { projectId },
      create: { projectId, ...settings, sealedKey },
      update: { ...settings, sealedKey },
    })
    write.emit({ type: 'model.set', name: settings.name, host, judgesHits: settings.judgesHits })
  })
}

export function removeModel(access: Access<'model.configure'>): Promise<void> {
  return writeProject(access, async (write) => {
    const { count } = await db().languageModel.deleteMany({ where: { projectId: write.projectId } })
    await cancelModelJobs(write.projectId)
    await resetJudging(write.projectId)
    if (count > 0) write.emit({ type: 'model.removed' })
  })
}

/** Whoever queued them was told of another destination. A failed one could be retried by an admin. */
async function cancelModelJobs(projectId: string): Promise<void> {
  const jobs = await db().job.findMany({
    where: {
      projectId,
      kind: { in: ['distill-with-model', 'learn-with-model', 'propose-update'] },
      status: { not: 'done' },
    },
  })
  for (const { id } of jobs) await cancelJob(id)
}

function noModel(): AppError {
  return new AppError(
    'invalid',
    'This project has no language model. An admin can add one in Settings, or with: cairn model set',
  )
}
