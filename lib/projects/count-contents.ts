import type { Access } from '@/lib/access/authorize'
import { db } from '@/lib/db/client'

export interface ProjectCounts {
  activeEntries: number
  openIssues: number
}

export async function countContents({ project }: Access): Promise<ProjectCounts> {
  const [activeEntries, openIssues] = await Promise.all([
    db().entry.count({ where: { projectId: project.id, status: 'active' } }),
    db().issue.count({ where: { projectId: project.id, state: 'open' } }),
  ])
  return { activeEntries, openIssues }
}
