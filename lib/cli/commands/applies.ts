import fs from 'node:fs'
import path from 'node:path'
import { AppError, systemCodeOf } from '@/lib/core/app-error'
import { decodeText } from '@/lib/core/decode-text'
import { LIMITS, sizeLimit } from '@/lib/core/limits'
import { validate } from '@/lib/core/validation'
import { checkValidity } from '@/lib/knowledge/trust/check-validity'
import { applyingLine, outdatedHeading, outdatedLine } from '@/lib/model/applies'
import { appliesRequestSchema } from '@/lib/outputs/applying/applies-schemas'
import { findApplying } from '@/lib/outputs/applying/find-applying'
import { checkoutAround, pathWithin } from '../checkout-paths'
import { chooseProject } from '../choose-project'
import { refresh } from '../refresh'
import type { Handler } from '../run-command'

export const appliesCommand: Handler<{ diff?: string; maxTokens?: number }> = async (
  given,
  options,
) => {
  const diff = options.diff === undefined ? undefined : await readDiffFile(options.diff)
  const access = await chooseProject(options, 'project.read')
  const { repositoryPath } = access.project
  const paths = given.map((file) => inRepository(file, repositoryPath))
  const request = validate(appliesRequestSchema, { paths, diff, maxTokens: options.maxTokens })
  await refresh(checkValidity, access)
  const json = await findApplying(access, request, inRepository('.', repositoryPath))
  const outdated = json.outdated.map(outdatedLine)
  const isOutdating = outdated.length > 0 || json.moreOutdated
  const lists = [
    json.entries.map(applyingLine),
    isOutdating ? [outdatedHeading(json), ...outdated] : [],
  ]
  const text = lists.flatMap((lines) => lines.join('\n') || []).join('\n\n')
  return { json, text, ifEmpty: 'No entry applies.' }
}

/** A path is taken from the working folder, unless only the repository's root has such a file. */
function inRepository(given: string, repository: string | null): string {
  const file = given.replaceAll('\\', '/')
  if (!file || (/^[a-z]:\//i.test(file) && !path.isAbsolute(file))) return file
  const whole = path.resolve(file)
  const isRelative = !path.isAbsolute(file) && !/^\.\.?(?:\/|$)/.test(file)
  const isAtRoot = isRelative && repository && fs.existsSync(path.join(repository, file))
  const inside = repository && pathWithin(repository, whole)
  if (isAtRoot && !fs.existsSync(whole)) return file
  if (inside) return inside
  // Another clone, or a worktree.
  const checkout = checkoutAround(whole)
  return checkout ? pathWithin(checkout, whole) || '.' : isRelative ? file : whole
}

async function readDiffFile(file: string): Promise<string> {
  const chunks: Buffer[] = []
  let size = 0
  try {
    for await (const chunk of file === '-' ? process.stdin : fs.createReadStream(file)) {
      size += chunk.length
      if (size > LIMITS.diffBytes) break
      chunks.push(chunk)
    }
  } catch (error) {
    const code = systemCodeOf(error)
    throw new AppError(
      'invalid',
      code === 'ENOENT' ? `There is no file ${file}.` : `${file} cannot be read (${code}).`,
    )
  }
  if (size > LIMITS.diffBytes)
    throw new AppError('too-large', `A diff is at most ${sizeLimit('diffBytes')}.`)
  const bytes = Buffer.concat(chunks)
  // Its files may be in several encodings. Only PowerShell's UTF-16 changes the diff's own marks.
  return (bytes[0] === 0xff && decodeText(bytes)) || bytes.toString()
}
