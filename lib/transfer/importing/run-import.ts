import { REPOSITORY } from '@/lib/access/actor'
import type { Access } from '@/lib/access/authorize'
import { refusalFor } from '@/lib/access/permissions'
import { sum } from '@/lib/core/lists'
import { counted } from '@/lib/core/wording'
import type { DistillerName } from '@/lib/model/conversation'
import { DEFAULT_SETTINGS } from '@/lib/model/project-settings'
import { writeProject } from '@/lib/projects/write-project'
import type { ImportInput } from '../sources/read-sources'
import { applyImport } from './apply-import'
import { startReport } from './import-report'
import { countChanges, type ImportSummary } from './import-summary'
import { planImport, previewPlan } from './plan-import'

export interface ImportOptions {
  isDryRun: boolean
  isForReview?: boolean
  /** An import's screen does not say where text would go, so only distilling names the model. */
  distiller?: DistillerName
  /** Stops it between two writes. What was stored by then stays. */
  signal?: AbortSignal
  onProgress?(done: number, total: number): void
}

/** Stores what was read. Importing the same again changes nothing, so a broken run can be repeated. */
export async function runImport(
  access: Access<'issue.import'>,
  input: ImportInput,
  { isDryRun, isForReview = false, distiller = 'built-in', signal, onProgress }: ImportOptions,
): Promise<ImportSummary> {
  const target = {
    projectId: access.project.id,
    projectKey: access.project.key,
    isForReview,
    isFromRepository: access.actor.id === REPOSITORY.id,
    artifactLimit: access.project.settings.artifactsPerEntry,
  }
  const allowed = access.grants['entry.import'] ? input : withoutEntries(input)
  const { context, finish } = startReport(target, allowed, onProgress)
  const plan = await planImport(context, allowed)
  if (isDryRun) await previewPlan(context, plan, signal)
  else await applyImport(access, context, plan, { distiller, signal })

  const summary = finish()
  const changed = countChanges(summary)
  if (!isDryRun && sum(Object.values(changed)) > 0)
    await writeProject(access, async ({ emit }) => emit({ type: 'imported', ...changed }))
  return summary
}

/** A dry run for a project that does not exist yet. */
export async function planFirstImport(
  projectKey: string,
  input: ImportInput,
): Promise<ImportSummary> {
  const target = {
    projectId: null,
    projectKey,
    isForReview: false,
    isFromRepository: false,
    artifactLimit: DEFAULT_SETTINGS.artifactsPerEntry,
  }
  const { context, finish } = startReport(target, input)
  await previewPlan(context, await planImport(context, input))
  return finish()
}

function withoutEntries({ stores, problems, skipped, ...rest }: ImportInput): ImportInput {
  const refused = stores.filter(({ entries }) => entries.length > 0)
  const warnings = refused.map(({ entries }) => ({
    ...entries[0]!.place,
    severity: 'warning' as const,
    message: `${refusalFor('entry.import')} ${counted(entries.length, 'entry was', 'entries were')} skipped.`,
  }))
  return {
    stores: stores
      .filter(({ entries, issues }) => entries.length === 0 || issues.length > 0)
      .map((store) => ({ ...store, entries: [], frame: undefined })),
    ...rest,
    leftOut: [],
    problems: [...problems, ...warnings],
    skipped: {
      ...skipped,
      entries: skipped.entries + sum(refused.map(({ entries }) => entries.length)),
    },
  }
}
