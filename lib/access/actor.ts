import { AppError } from '@/lib/core/app-error'
import type { Role } from './permissions'

export interface Actor {
  id: string
  name: string
  isAdmin: boolean
  /** A machine belongs to one project, where it has a role but no membership. */
  agent?: { projectKey: string; role: Role; isTrusted: boolean }
}

export type Agent = Required<Actor>

export interface Admin extends Actor {
  isAdmin: true
}

/** Whoever runs `cairn` has the data folder or the database, and so every right. */
export const OPERATOR: Admin = { id: 'operator', name: 'Command line', isAdmin: true }

/** Signs what is imported from a connected repository, whoever asked for the check. */
export const REPOSITORY: Admin = { id: 'repository', name: 'Repository', isAdmin: true }

/** Signs what a project's triage rules do. */
export const TRIAGE_RULE: Admin = { id: 'triage-rule', name: 'Triage rule', isAdmin: true }

export function requireAdmin(actor: Actor): Admin {
  if (!actor.isAdmin) throw new AppError('forbidden', 'Only an admin can do this.')
  return { ...actor, isAdmin: true }
}
