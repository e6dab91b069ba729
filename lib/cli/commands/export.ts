import { validate } from '@/lib/core/validation'
import { counted } from '@/lib/core/wording'
import { formatNamed } from '@/lib/formats/formats'
import { describeLeftOut, FATES } from '@/lib/transfer/exporting/export-model'
import { exportProject, exportSchema } from '@/lib/transfer/exporting/export-project'
import { makePatch } from '@/lib/transfer/exporting/make-patch'
import { findLeftovers, saveFiles } from '@/lib/transfer/exporting/save-files'
import { describeAmounts } from '@/lib/transfer/importing/import-summary'
import { chooseProject } from '../choose-project'
import { tell, type Handler } from '../run-command'
import { table } from '../table'

export const exportCommand: Handler<{ format: string; out: string }> = async (_args, options) => {
  const { name, label, home } = formatNamed(validate(exportSchema, options).format)
  const { files, summary } = await exportProject(await chooseProject(options, 'project.read'), name)
  await saveFiles(options.out, files)
  const leftovers = await findLeftovers(options.out, home!, name, files)
  for (const file of leftovers) tell(`${file} is not part of this export, and was left as it is.`)

  const { entries, issues, losses } = summary
  const leftOut = describeLeftOut(summary)
  const lossRows = losses.map((loss) => [
    `  ${loss.field}`,
    FATES[loss.fate],
    counted(loss.entries.length, 'entry', 'entries'),
  ])
  const lines = [
    `Wrote ${describeAmounts(entries, issues) || 'no records'} to ${options.out}, in ${counted(files.size, 'file')}.`,
    leftOut && `Not exported: ${leftOut}.`,
    losses.length > 0 && `What ${label} cannot hold:\n${table(lossRows)}`,
  ]
  return { json: { ...summary, leftovers }, text: lines.filter(Boolean).join('\n') }
}

export const patchCommand: Handler = async (_args, options) => {
  const { changes, byHand, patch } = await makePatch(
    await chooseProject(options, 'repository.patch'),
  )
  for (const { file, reason } of byHand) tell(`${file}: ${reason}`)
  if (options.json)
    return { json: { changes, byHand, patch: new TextDecoder().decode(patch) }, text: '' }
  tell(
    changes.length > 0
      ? `The repository lacks ${counted(changes.length, 'change')}.`
      : 'There is nothing to patch.',
  )
  // Byte for byte, or it would not apply.
  process.stdout.write(patch)
}
