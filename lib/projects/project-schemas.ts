import { z } from 'zod'
import { shortText } from '@/lib/core/validation'
import {
  RANKERS,
  NUMBER_SETTINGS,
  REPOSITORY_IMPORTS,
  type NumberSetting,
} from '@/lib/model/project-settings'

export const projectKeySchema = z
  .string()
  .trim()
  .toUpperCase()
  .regex(
    /^[A-Z0-9][A-Z0-9_-]{0,31}$/,
    'A project key is up to 32 letters, digits, hyphens or underscores, like SHOP.',
  )

const projectName = shortText('A name', 100).min(1, 'Give the project a name.')

export const newProjectSchema = z.object({ key: projectKeySchema, name: projectName })
export type NewProject = z.infer<typeof newProjectSchema>

function numberSetting(name: NumberSetting): z.ZodInt {
  const { label, min, max } = NUMBER_SETTINGS[name]
  const message = `${label}: enter a whole number from ${min} to ${max}.`
  return z.int(message).min(min, message).max(max, message)
}

export const rankerSchema = z.enum(RANKERS, 'The ranker is default or classic.')

const settingsSchema = z.object({
  ranker: rankerSchema,
  repositoryImport: z.enum(
    REPOSITORY_IMPORTS,
    'The repository’s knowledge is imported direct, for review, or off.',
  ),
  briefTokens: numberSetting('briefTokens'),
  summaryTokens: numberSetting('summaryTokens'),
  reportIssues: numberSetting('reportIssues'),
  reportFiles: numberSetting('reportFiles'),
  reportChanges: numberSetting('reportChanges'),
  keywordsPerFile: numberSetting('keywordsPerFile'),
  artifactsPerEntry: numberSetting('artifactsPerEntry'),
  issueStrictness: numberSetting('issueStrictness'),
  entryStrictness: numberSetting('entryStrictness'),
})

export const projectChangesSchema = settingsSchema.extend({ name: projectName }).partial()
export type ProjectChanges = z.infer<typeof projectChangesSchema>

export const repositorySchema = z.object({
  location: shortText('A path or URL', 4096).min(1, 'Enter the path of a git checkout, or a URL.'),
  branch: shortText('A branch', 200)
    .regex(/^(?:\w[\w./@+-]*)?$/, 'That is not the name of a branch.')
    .default(''),
})
