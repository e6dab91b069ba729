import { z } from 'zod'
import { shortText } from '@/lib/core/validation'
import { RANKERS } from '@/lib/ranking/hit'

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

/** The limits that a lead can set, with their ranges and defaults. */
export const NUMBER_SETTINGS = {
  briefTokens: { label: 'Tokens in a brief', min: 150, max: 8000, initial: 500 },
  reportIssues: { label: 'Issues in a report', min: 1, max: 50, initial: 3 },
  reportFiles: { label: 'Files in a report', min: 0, max: 50, initial: 3 },
  keywordsPerFile: { label: 'Keywords listed for a file', min: 1, max: 50, initial: 5 },
} as const

export type NumberSetting = keyof typeof NUMBER_SETTINGS

function numberSetting(name: NumberSetting): z.ZodInt {
  const { label, min, max } = NUMBER_SETTINGS[name]
  const message = `${label}: enter a whole number from ${min} to ${max}.`
  return z.int(message).min(min, message).max(max, message)
}

export const rankerSchema = z.enum(RANKERS, 'The ranker is default or classic.')

const settingsSchema = z.object({
  ranker: rankerSchema,
  briefTokens: numberSetting('briefTokens'),
  reportIssues: numberSetting('reportIssues'),
  reportFiles: numberSetting('reportFiles'),
  keywordsPerFile: numberSetting('keywordsPerFile'),
})
export type ProjectSettings = z.infer<typeof settingsSchema>

export const DEFAULT_SETTINGS: ProjectSettings = {
  ranker: 'default',
  briefTokens: NUMBER_SETTINGS.briefTokens.initial,
  reportIssues: NUMBER_SETTINGS.reportIssues.initial,
  reportFiles: NUMBER_SETTINGS.reportFiles.initial,
  keywordsPerFile: NUMBER_SETTINGS.keywordsPerFile.initial,
}

export const projectChangesSchema = settingsSchema.extend({ name: projectName }).partial()
export type ProjectChanges = z.infer<typeof projectChangesSchema>

export const repositorySchema = z.object({
  path: shortText('A path', 4096).min(1, 'Enter the path of a git checkout.'),
})
