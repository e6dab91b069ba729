import type { Actor } from '@/lib/access/actor'
import { db } from '@/lib/db/client'
import type { Project } from './project-model'

export type ProjectSummary = Pick<Project, 'key' | 'name' | 'isSample'>

/** The projects that an actor may see, a team's own before samples. */
export function listProjects(actor: Actor): Promise<ProjectSummary[]> {
  return db().project.findMany({
    where: actor.isAdmin ? {} : { memberships: { some: { userId: actor.id } } },
    select: { key: true, name: true, isSample: true },
    orderBy: [{ isSample: 'asc' }, { createdAt: 'asc' }],
  })
}
