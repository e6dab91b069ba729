import { expect, onTestFinished, test } from 'vitest'
import { db } from '@/lib/db/client'
import { getIssue } from '@/lib/issues/get-issue'
import { LINEAR_KEY, startLinear } from '@/lib/testing/linear-server'
import { importInto, newProject, preview, publish } from '@/lib/testing/projects'
import { sync } from '@/lib/testing/trackers'
import { connectTracker } from '../connect-tracker'
import { resolveIssue } from '../resolve-issue'
import { trackerSchema } from '../tracker-schemas'

async function unconnected() {
  const [access, linear] = await Promise.all([newProject(), startLinear()])
  onTestFinished(linear.stop)
  const input = { provider: 'linear', name: 'ENG', url: linear.url, token: LINEAR_KEY }
  return { access, linear, connect: () => connectTracker(access, trackerSchema.parse(input)) }
}

test('an imported issue stays one issue, through a move between teams and a new key for the team', async () => {
  const { access, linear, connect } = await unconnected()
  const issue = linear.addIssue('Checkout hangs', { team: linear.otherTeam })
  const oldAddress = linear.urlOf(issue)
  const created = 'Thu Jan 01 2026 00:00:01 GMT+0000 (GMT)'
  await importInto(access, {
    'linear.csv': `ID,Team,Title,Description,Status,Created\nOPS-1,Operations,Hangs,,Todo,${created}\n`,
  })
  const { id } = await getIssue(access, 'OPS-1')
  linear.addIssue('Time the tax service', { parent: linear.move(issue, linear.team) })
  linear.clock += 3_600_000
  await connect()
  await sync(access)
  expect(await resolveIssue(access, oldAddress)).toMatchObject({ id, key: 'ENG-1' })

  linear.team.key = 'CORE'
  expect(await sync(access)).toMatchObject({ name: 'CORE', error: null })
  const where = { projectId: access.project.id }
  expect(await db().issue.findMany({ where, orderBy: { key: 'asc' } })).toMatchObject([
    { id, key: 'CORE-1' },
    { key: 'CORE-2', parentKey: 'CORE-1' },
  ])
})

test('a report disturbs nobody, and is known after a lost answer though Linear has rewritten it', async () => {
  const { access, linear, connect } = await unconnected()
  const person = 'https://linear.app/acme/profiles/lead'
  linear.addIssue(`CSV export of the catalogue times out, see README.md or ${person}`)
  const issue = linear.addIssue('Catalogue export to CSV times out')
  await connect()
  await sync(access)
  const { after } = (await preview(access, 'related', 'ENG-2')).change!
  expect(after).toContain(
    `- **\`ENG-1\`** – CSV export of the catalogue times out, see README.md or \`${person}\``,
  )

  linear.faults.push({ when: ({ isWrite }) => isWrite, answer: 'lost answer' })
  await publish(access, 'related', 'ENG-2')
  expect(linear.comments).toMatchObject([{ body: expect.stringContaining('(<http://README.md>)') }])
  expect(linear.comments[0]!.body).not.toContain('<!--')
  expect(issue.subscribers).toEqual([])
  await sync(access)
  expect((await preview(access, 'related', 'ENG-2')).change).toBeNull()
})
