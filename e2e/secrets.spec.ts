import { expect } from '@playwright/test'
import { db } from '@/lib/db/client'
import { requestJob } from '@/lib/jobs/job-queue'
import { fakeSecret } from '@/lib/testing/files'
import { dumpDatabase, newProject } from '@/lib/testing/projects'
import { findSecretsJob } from '@/lib/workflows/stored-secrets/scan-project'
import { accessibilityFaults } from './accessibility'
import { button, link, open, test } from './fixtures'

test('a lead is led to the secrets that an earlier release stored, and removes them', async ({
  visit,
}) => {
  const [password, token] = [fakeSecret('Zq', 24), fakeSecret('Xv', 28)]
  const access = await newProject({
    'knowledge.jsonl': [{ title: 'Nightly export' }],
    'issues.jsonl': [{ id: 7, title: 'Export fails', comments: [{ author: 'ops', body: 'Hm' }] }],
  })
  const { id: projectId, key } = access.project
  await db().entry.updateMany({ where: { projectId }, data: { body: `Set DB_PASS=${password}.` } })
  await db().issueComment.updateMany({
    where: { issue: { projectId } },
    data: { body: `I ran it with --api-key ${token} again.` },
  })
  // As a server does when it starts.
  await requestJob(projectId, findSecretsJob)
  await expect
    .poll(() => db().storedSecret.count({ where: { projectId } }), { timeout: 30_000 })
    .toBe(2)
  // As in a backup of that release, which never looked.
  await db().job.deleteMany({ where: { projectId, kind: 'find-secrets' } })
  await expect.poll(() => db().storedSecret.count({ where: { projectId } })).toBe(2)

  const reviewer = await visit(access, 'reviewer', 'library/K001')
  await expect(reviewer.getByRole('article')).toContainText('Set DB_PASS=[REDACTED].')
  expect(await reviewer.content()).not.toContain(password)
  await expect(reviewer.getByText('stored secret')).toHaveCount(0)
  await open(reviewer, `/projects/${key}/secrets`)
  await expect(reviewer.getByText('Only a lead can see and remove them.')).toBeVisible()

  const lead = await visit(access, 'lead', 'library')
  await expect(lead.getByText('This project holds 2 stored secrets.')).toBeVisible()
  await link(lead, 'See where').click()
  const inComment = lead.getByRole('listitem').filter({ hasText: '--api-key' })
  await expect(inComment).toContainText('Issue 7: a comment by ops')
  expect(await lead.content()).not.toContain(token)
  expect(await accessibilityFaults(lead)).toEqual([])

  await button(inComment, 'Remove').click()
  await button(lead.getByRole('dialog'), 'Remove').click()
  await expect(lead.getByText('Removed 1 secret')).toBeVisible()
  await expect(inComment).toHaveCount(0)
  expect(await dumpDatabase()).toContain(password)

  await button(lead, 'Remove').click()
  await button(lead.getByRole('dialog'), 'Remove').click()
  await expect(lead.getByRole('heading', { name: 'No stored secrets' })).toBeVisible()
  expect(await dumpDatabase()).not.toMatch(new RegExp(`${password}|${token}`))
  await open(lead, `/projects/${key}/issues/7`)
  await expect(lead.getByRole('article', { name: 'Issue' })).toContainText(
    'I ran it with --api-key [REDACTED] again.',
  )
  await expect(lead.getByText('stored secret')).toHaveCount(0)
})
