import { warnIfWordsOnly } from '@/lib/cli/warn-if-words-only'
import { AppError, isAppError } from '@/lib/core/app-error'
import { resolveIssue } from '@/lib/issues/trackers/resolve-issue'
import { checkValidity } from '@/lib/knowledge/trust/check-validity'
import { asPercent, describeChance, type Chance } from '@/lib/model/chance'
import { stepsOf } from '@/lib/model/chance-steps'
import { OUTPUT_NAMES, type OutputKind } from '@/lib/model/output-kinds'
import type { Ranker } from '@/lib/model/project-settings'
import { shownKey } from '@/lib/outputs/building/adjustments'
import type { HitView, Output } from '@/lib/outputs/building/output'
import type { Consent, PreviewRequest } from '@/lib/outputs/building/report-schemas'
import { requireLivePublication } from '@/lib/outputs/publishing/get-publication'
import { prepareOutput, type PreparedOutput } from '@/lib/outputs/publishing/prepare-output'
import { publishOutput } from '@/lib/outputs/publishing/publish-output'
import { revertPublication } from '@/lib/outputs/publishing/revert-publication'
import { saveFullReport } from '@/lib/outputs/publishing/save-full-report'
import { requireFolder } from '@/lib/repository/checkout'
import { syncRepository } from '@/lib/repository/sync-repository'
import { indexFolder } from '@/lib/search/index-folder'
import { jsonForScripts } from '@/lib/transfer/exporting/updated-description'
import { findFailingSyncs } from '@/lib/workflows/overview/failing-syncs'
import { catchUpOnHistory } from '../catch-up-on-history'
import { chooseProject } from '../choose-project'
import { refresh } from '../refresh'
import { printNotice, type Handler } from '../run-command'
import { table } from '../table'

interface OutputOptions extends Consent {
  to?: PreviewRequest['destination']
  ranker?: Ranker
  publish?: boolean
  verbose?: boolean
  repoPath?: string
  dropNotes?: boolean
}

export function outputCommand(kind: OutputKind): Handler<OutputOptions> {
  return async ([issue = ''], options) => {
    const access = await chooseProject(options, 'issue.publish', issue)
    const folder = options.repoPath === undefined ? null : await requireFolder(options.repoPath)
    const namesChanges =
      kind !== 'prior-art' && (options.ranker ?? access.project.settings.ranker) === 'default'
    await refresh(async () => {
      await (kind === 'related' && !folder ? syncRepository : checkValidity)(access)
      if (namesChanges) await catchUpOnHistory(access)
    }, access)
    for (const { source, warning, cause } of await findFailingSyncs(access)) {
      // A checkout on this machine has just been read.
      if (source === 'tracker' || access.project.repositoryUrl) printNotice(`${warning} ${cause}`)
    }

    const { key } = await resolveIssue(access, issue, { isFresh: options.publish })
    const prepared = await prepareOutput(
      access,
      {
        issue: key,
        kind,
        destination: options.to,
        ranker: options.ranker,
        notes: options.dropNotes ? 'drop' : 'keep',
      },
      { files: folder ? await indexFolder(folder) : undefined },
    )
    const { output, readiness, ranker } = prepared
    if (ranker === 'default') warnIfWordsOnly(readiness)
    if (options.verbose) printNotice(explainAll(output))
    if (options.publish) {
      await publishOutput(access, prepared, options).catch(nameTheFlag)
      printNotice(describePublishing(prepared))
    }

    const fullReportPath = output.fullReport
      ? await saveFullReport(await output.fullReport(), {
          projectKey: access.project.key,
          issueKey: prepared.issue.key,
          repositoryPath: folder ?? access.project.repositoryPath,
        })
      : null
    const outcome = { reportInserted: options.publish ?? false, fullReportPath }
    const ownFolders = [folder ?? process.cwd()]
    return {
      json: options.json && (await jsonForScripts(access, prepared, outcome, ownFolders)),
      text: textOf(prepared),
    }
  }
}

export const revertCommand: Handler = async ([given = '', output], options) => {
  const access = await chooseProject(options, 'issue.publish', given)
  const kind = output as OutputKind
  const issue = await resolveIssue(access, given)
  const { id } = await requireLivePublication(issue, kind)
  await revertPublication(access, id)
  return { json: { id }, text: `Reverted the ${OUTPUT_NAMES[kind].noun} on issue ${issue.key}.` }
}

function nameTheFlag(error: unknown): never {
  if (!isAppError(error, 'needs-consent')) throw error
  const flag = error.fields?.overwrite ? '--overwrite' : '--allow-public'
  throw new AppError(error.code, `${error.message} Add ${flag}.`)
}

function textOf({ kind, issue, output }: PreparedOutput): string {
  if (kind !== 'related')
    return [output.plainText, output.markdown].filter(Boolean).join('\n').trimEnd()
  const [issues = [], files = []] = output.groups.map(({ hits }) => hits.map(({ key }) => key))
  const summary = `Work item: ${issue.key} | Related: ${issues.length} | Repo matches: ${files.length} | Added IDs: ${issues.join(', ')}`
  return `${output.markdown.trim()}\n\n${summary.trimEnd()}`
}

function describePublishing({
  kind,
  issue,
  body,
  output,
  splice,
  tracker,
  destination,
}: PreparedOutput): string {
  const { noun } = OUTPUT_NAMES[kind]
  const place = tracker
    ? `the ${destination} on issue ${issue.key} in ${tracker.label}`
    : `Cairn's copy of ${issue.key}`
  if (body !== splice.before) return `Published the ${noun} to ${place}.`
  return output.markdown ? `${issue.key} already has this ${noun}.` : 'There is nothing to publish.'
}

function explainAll({ groups, fixes = [], alreadyLinked = [], leftOut }: Output): string {
  const lists = [
    ...groups,
    { title: 'Named under an issue', hits: fixes },
    { title: 'Already linked', hits: alreadyLinked },
    { title: 'Left out', hits: leftOut },
  ]
  return lists
    .filter(({ hits }) => hits.length > 0)
    .map(({ title, hits }) => `${title}\n${hits.map(explainHit).join('\n')}\n`)
    .join('\n')
}

function explainHit(hit: HitView): string {
  const { key, title, note, explanation, chance } = hit
  const signed = (value: number): string => `    ${value < 0 ? '' : '+'}${value.toFixed(3)}`
  const rows = [
    ...explanation.parts.map(({ term, field, match, value }) => [
      signed(value),
      `${match} "${term}" in its ${field}`,
    ]),
    ...explanation.signals.map(({ name, reason, value }) => [signed(value), `${name}: ${reason}`]),
    ...explanation.factors.map(({ name, reason, multiplier, value }) => [
      signed(value),
      `${name} × ${multiplier}: ${reason}`,
    ]),
  ]
  const score = explanation.score.toFixed(3)
  const heading = [
    chance ? asPercent(chance.value) : score,
    shownKey(hit),
    title !== key && title,
    note && `(${note})`,
  ]
  return [
    `  ${heading.filter(Boolean).join('  ')}`,
    ...(chance ? [explainChance(chance), `    Its score of ${score}`] : []),
    table(rows),
  ].join('\n')
}

/** Each step with the chance that it leaves. */
function explainChance(chance: Chance): string {
  const rows = stepsOf(chance).map(({ name, reason, soFar, rulesOut }) => [
    `      ${asPercent(soFar).padStart(3)}`,
    `${name}: ${reason}${rulesOut ? ', which rules it out' : ''}`,
  ])
  return `    ${describeChance(chance.value)}\n${table(rows)}`
}
