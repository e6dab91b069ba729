import { AppError } from '@/lib/core/app-error'
import { db, transaction } from '@/lib/db/client'
import { recordActivity, writeProject } from '@/lib/projects/write-project'
import type { MemberInput, NewAccount } from './account-schemas'
import { requireAdmin } from './actor'
import type { Access } from './authorize'
import { createAccount } from './create-account'
import type { Role } from './permissions'

export interface Member {
  name: string
  email: string
  role: Role
  isAdmin: boolean
  isSelf: boolean
}

export async function listMembers({ project, actor }: Access): Promise<Member[]> {
  const rows = await db().membership.findMany({
    where: { projectId: project.id },
    include: { user: true },
    orderBy: { createdAt: 'asc' },
  })
  return rows.map(({ role, user: { id, name, email, isAdmin } }) => ({
    name,
    email,
    role: role as Role,
    isAdmin,
    isSelf: id === actor.id,
  }))
}

/** Adds a member. With `account`, an admin creates the person's account in the same step. */
export function addPerson(
  access: Access<'member.manage'>,
  { account, ...member }: MemberInput & { account?: Omit<NewAccount, 'email'> },
): Promise<void> {
  return transaction(async () => {
    if (account)
      await createAccount(requireAdmin(access.actor), { ...account, email: member.email })
    await setMember(access, member)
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
      const message = `${email} has no account yet. An admin can create one.`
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
  const leads = (await listMembers(access)).filter(({ role }) => role === 'lead')
  if (leads.length === 1 && leads[0]!.email === leavingEmail) {
    throw new AppError('conflict', 'A project needs a lead. Make someone else one first.')
  }
}
