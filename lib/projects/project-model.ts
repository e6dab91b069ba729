import type { ProjectRow } from '@/lib/db/rows'
import { DEFAULT_SETTINGS, type ProjectSettings } from './project-settings'

export interface Project {
  id: string
  key: string
  name: string
  isSample: boolean
  settings: ProjectSettings
  repositoryPath: string | null
  repositoryUrl: string | null
  repositoryBranch: string | null
}

export function toProject(row: ProjectRow): Project {
  const { id, key, name, isSample, repositoryPath, repositoryUrl, repositoryBranch } = row
  const settings = { ...DEFAULT_SETTINGS, ...(row.settings as Partial<ProjectSettings>) }
  return { id, key, name, isSample, settings, repositoryPath, repositoryUrl, repositoryBranch }
}

export function hasRepository({ repositoryPath, repositoryUrl }: Project): boolean {
  return repositoryPath !== null || repositoryUrl !== null
}
