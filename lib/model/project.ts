import type { ProjectSettings } from './project-settings'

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

export function hasRepository({
  repositoryPath,
  repositoryUrl,
}: Pick<Project, 'repositoryPath' | 'repositoryUrl'>): boolean {
  return repositoryPath !== null || repositoryUrl !== null
}
