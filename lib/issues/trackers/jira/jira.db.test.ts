import { expect, it, onTestFinished } from 'vitest'
import { db } from '@/lib/db/client'
import { doBackgroundWork } from '@/lib/testing/events'
import { startJira } from '@/lib/testing/jira-server'
import { documentOf, paragraph } from '@/lib/testing/jira-documents'
import { jiraInput } from '@/lib/testing/jira-stand-in'
import { newProject } from '@/lib/testing/projects'
import { disconnect, sync } from '@/lib/testing/trackers'
import { connectTracker } from '../connect-tracker'
import { listTrackers } from '../stored-tracker'
import { trackerSchema } from '../tracker-schemas'

it('takes back what Jira restricts after it was synced, and reads it again once that is lifted', async () => {
  const [access, jira] = await Promise.all([newProject(), startJira()])
  onTestFinished(jira.stop)
  const issue = jira.addIssue('Breach', { description: documentOf(paragraph('How it was done')) })
  jira.addComment(issue, 'Seen')
  const comment = jira.addComment(issue, 'Names')
  await connectTracker(access, trackerSchema.parse(jiraInput(jira)))
  const held = async () => {
    await sync(access)
    const { title, body, comments } = await db().issue.findFirstOrThrow({
      where: { projectId: access.project.id },
      include: { comments: { orderBy: { createdAt: 'asc' } } },
    })
    return [title, body, ...comments.map(({ body }) => body)].filter(Boolean)
  }
  expect(await held()).toEqual(['Breach', 'How it was done', 'Seen', 'Names'])

  jira.editComment(comment, { visibility: { type: 'group', value: 'legal' } })
  expect(await held()).toEqual(['Breach', 'How it was done', 'Seen'])
  jira.edit(issue, { security: 'Security team' })
  // As in a large project, the round of rechecking is somewhere else.
  const { id, cursor } = (await listTrackers(access.project.id))[0]!
  const elsewhere = { ...(cursor as object), rounds: { all: 'zz' } }
  await db().tracker.update({ where: { id }, data: { cursor: elsewhere } })
  expect(await held()).toEqual([])
  jira.edit(issue, { security: undefined })
  expect(await held()).toEqual(['Breach', 'How it was done', 'Seen'])
})

it('keeps the settings that the command cannot give, when it replaces the token', async () => {
  const [access, jira] = await Promise.all([newProject(), startJira()])
  onTestFinished(jira.stop)
  const settings = { securityLevels: 'Security team', showsCustomers: true }
  await connectTracker(access, trackerSchema.parse({ ...jiraInput(jira), ...settings }))
  await connectTracker(access, trackerSchema.parse(jiraInput(jira)))
  expect(await listTrackers(access.project.id)).toMatchObject([{ settings }])
})

it('takes no old issue for a new one, when a security level is named or a copy was out of date', async () => {
  const [access, jira] = await Promise.all([newProject(), startJira()])
  onTestFinished(jira.stop)
  const syncWith = async (settings = {}) => {
    await connectTracker(access, trackerSchema.parse({ ...jiraInput(jira), ...settings }))
    await sync(access)
    await doBackgroundWork(access)
    return db().triageItem.count({ where: { projectId: access.project.id } })
  }
  const reopened = jira.addIssue('Refunds fail', { status: { name: 'Done', category: 'done' } })
  jira.addIssue('Breach', { security: 'Staff' })
  await syncWith()
  await disconnect(access)
  jira.edit(reopened, { status: { name: 'To Do', category: 'new' } })

  expect(await syncWith()).toBe(0)
  expect(await syncWith({ securityLevels: 'Staff' })).toBe(0)
  jira.addIssue('Invoices are late')
  expect(await syncWith()).toBe(1)
})
