export const RANKERS = ['default', 'classic'] as const
export type Ranker = (typeof RANKERS)[number]

/** In percent of the usual. The higher it is, the higher the chance that a hit needs. */
export type Strictness = Record<'issues' | 'entries', number>

/** The limits that a lead can set, with their ranges and defaults. */
export const NUMBER_SETTINGS = {
  briefTokens: { label: 'Tokens in a brief', min: 150, max: 8000, initial: 500 },
  summaryTokens: { label: 'Tokens in an agent’s summaries', min: 150, max: 20_000, initial: 1000 },
  reportIssues: { label: 'Issues in a report', min: 1, max: 50, initial: 3 },
  reportFiles: { label: 'Files in a report', min: 0, max: 50, initial: 3 },
  reportChanges: { label: 'Changes in a report', min: 0, max: 50, initial: 3 },
  keywordsPerFile: { label: 'Keywords listed for a file', min: 1, max: 50, initial: 5 },
  artifactsPerEntry: { label: 'Artifacts in an entry', min: 1, max: 1000, initial: 50 },
  issueStrictness: { label: 'Strictness for issues, in %', min: 25, max: 300, initial: 100 },
  entryStrictness: { label: 'Strictness for entries, in %', min: 25, max: 300, initial: 100 },
} as const

export type NumberSetting = keyof typeof NUMBER_SETTINGS

/** What a check does with the knowledge that it finds in the repository. */
export const REPOSITORY_IMPORTS = ['direct', 'review', 'off'] as const
export type RepositoryImport = (typeof REPOSITORY_IMPORTS)[number]

export interface ProjectSettings extends Record<NumberSetting, number> {
  ranker: Ranker
  repositoryImport: RepositoryImport
}

export const DEFAULT_SETTINGS: ProjectSettings = {
  ranker: 'default',
  repositoryImport: 'direct',
  briefTokens: NUMBER_SETTINGS.briefTokens.initial,
  summaryTokens: NUMBER_SETTINGS.summaryTokens.initial,
  reportIssues: NUMBER_SETTINGS.reportIssues.initial,
  reportFiles: NUMBER_SETTINGS.reportFiles.initial,
  reportChanges: NUMBER_SETTINGS.reportChanges.initial,
  keywordsPerFile: NUMBER_SETTINGS.keywordsPerFile.initial,
  artifactsPerEntry: NUMBER_SETTINGS.artifactsPerEntry.initial,
  issueStrictness: NUMBER_SETTINGS.issueStrictness.initial,
  entryStrictness: NUMBER_SETTINGS.entryStrictness.initial,
}

export function strictnessOf(settings: ProjectSettings): Strictness {
  return { issues: settings.issueStrictness, entries: settings.entryStrictness }
}

const OTHER_LABELS = {
  name: 'Project name',
  ranker: 'Ranker',
  repositoryImport: 'Knowledge in the repository',
}

export function labelOf(field: keyof ProjectSettings | 'name'): string {
  return field in NUMBER_SETTINGS
    ? NUMBER_SETTINGS[field as NumberSetting].label
    : OTHER_LABELS[field as keyof typeof OTHER_LABELS]
}
