import { AppError } from '@/lib/core/app-error'
import { db, transaction } from '@/lib/db/client'
import { recordActivity, writeProject } from '@/lib/projects/write-project'
import type { MemberInput } from './account-schemas'
import { requireAdmin } from './actor'
import type { Access } from './authorize'
import { createAccount } from './create-account'
import { createPasswordLink } from './passwords'
import type { Role } from './permissions'

export interface Member {
  name: string
  email: string
  role: Role
  isAdmin: boolean
  isSelf: boolean
  isDeactivated: boolean
}

export async function listMembers({ project, actor }: Access): Promise<Member[]> {
  const rows = await db().membership.findMany({
    where: { projectId: project.id },
    include: { user: true },
    orderBy: { createdAt: 'asc' },
  })
  return rows.map(({ role, user: { id, name, email, isAdmin, deactivatedAt } }) => ({
    name,
    email,
    role: role as Role,
    isAdmin,
    isSelf: id === actor.id,
    isDeactivated: deactivatedAt !== null,
  }))
}

/** Adds a member. With a name, an admin invites a new person, and gets the path of their link. */
export function addPerson(
  access: Access<'member.manage'>,
  { name, email, role }: MemberInput & { name?: string },
): Promise<string | null> {
  return transaction(async () => {
    const admin = name && requireAdmin(access.actor)
    if (admin) await createAccount(admin, { name, email })
    await setMember(access, { email, role })
    return admin ? createPasswordLink(admin, email) : null
  })
}

/** Adds a person who has an account, or changes their role. */
export function setMember(
  access: Access<'member.manage'>,
  { email, role }: MemberInput,
): Promise<void> {
  return writeProject(access, async (write) => {
    const user = await db().user.findUnique({ where: { email } })
    if (!user) {
      const message = `${email} has no account yet. An admin can invite them.`
      throw new AppError('not-found', message, { email: message })
    }
    if (role !== 'lead') await keepALead(access, email)
    const member = { projectId: write.projectId, userId: user.id }
    await db().membership.upsert({
      where: { projectId_userId: member },
      create: { ...member, role },
      update: { role },
    })
    await recordActivity(write, 'member.set', email, role)
  })
}

export function removeMember(access: Access<'member.manage'>, email: string): Promise<void> {
  return writeProject(access, async (write) => {
    await keepALead(access, email)
    const { count } = await db().membership.deleteMany({
      where: { projectId: write.projectId, user: { email } },
    })
    if (count > 0) await recordActivity(write, 'member.removed', email)
  })
}

async function keepALead(access: Access, leavingEmail: string): Promise<void> {
  const leads = (await listMembers(access)).filter(
    ({ role, isDeactivated }) => role === 'lead' && !isDeactivated,
  )
  if (leads.length === 1 && leads[0]!.email === leavingEmail) {
    throw new AppError('conflict', 'A project needs a lead. Make someone else one first.')
  }
}
