import { expect, onTestFinished, test, vi } from 'vitest'
import { DAY_MS } from '@/lib/core/time'
import { db } from '@/lib/db/client'
import { createIssue } from '@/lib/issues/create-issue'
import { requireIssue } from '@/lib/issues/find-issue'
import { getIssue } from '@/lib/issues/get-issue'
import { retryJob } from '@/lib/jobs/job-queue'
import { getJudgingStatus } from '@/lib/language-model/judge'
import { setModel } from '@/lib/language-model/model-settings'
import type { Provider } from '@/lib/language-model/providers'
import { openContext } from '@/lib/outputs/building/open-context'
import { allHits } from '@/lib/outputs/building/output'
import { subjectOf } from '@/lib/outputs/building/subject'
import { answerHit } from '@/lib/outputs/feedback/answer-hit'
import { publishPreviewed } from '@/lib/outputs/publishing/publish-output'
import { updateProject } from '@/lib/projects/update-project'
import { doBackgroundWork } from '@/lib/testing/events'
import { startModelServer } from '@/lib/testing/model-server'
import { editEntry, entryOf, preview, publish, reopen, servedFor } from '@/lib/testing/projects'
import { STALE_WORKER, workersProject } from '@/lib/testing/workers-project'
import { listFailedJobs } from '@/lib/workflows/background/failed-jobs'
import { requestJudging } from './request-judging'

const NEW_ISSUE = { ...STALE_WORKER, status: 'open', type: '', labels: [] }
const says = (verdict: string, passage = 0) => ({ answer: { verdict, passage } })

async function judgedProject(settings = {}, provider: Provider = 'openai-compatible') {
  const [access, model] = [await workersProject(), await startModelServer(provider)]
  onTestFinished(model.stop)
  model.otherwise = () => says('helps')
  const configure = (changes = {}) =>
    setModel(access, { ...model.settings, judgesHits: true, ...settings, ...changes })
  await configure()
  /** A preview, once the model has had its turn. */
  const judged = async (issue = 'W2') => {
    await preview(access, 'prior-art', issue)
    await doBackgroundWork(access)
    return preview(access, 'prior-art', issue)
  }
  return { access, model, configure, judged }
}

const hitIn = (output) => allHits(output).find(({ key }) => key === 'K001')!
const opinionIn = (output) =>
  hitIn(output).chance!.parts.find(({ name }) => name === 'Language model')

test('a model that was set up for distilling is sent nothing, and none is sent a prompt', async () => {
  const { access, model, configure, judged } = await judgedProject({ judgesHits: undefined })
  await createIssue(access, NEW_ISSUE)
  expect(await judged()).toMatchObject({ isJudging: false })

  await configure({ judgesHits: true })
  expect(await servedFor(access, STALE_WORKER.title)).toEqual(['K001'])
  await doBackgroundWork(access)
  expect(model.prompts).toEqual([])
})

test.each(['openai-compatible', 'anthropic'] as const)(
  'a model of the kind %s is asked after the preview, once, and its opinion is a part of the chance',
  async (provider) => {
    const { access, model, judged } = await judgedProject({}, provider)
    model.otherwise = () => says('unrelated')
    const before = await preview(access, 'prior-art', 'W2')
    expect([before.isJudging, model.prompts.length]).toEqual([true, 0])

    const after = await judged()
    expect(after.isJudging).toBe(false)
    expect(opinionIn(after)).toMatchObject({
      reason: 'stand-in finds that it does not help',
      value: -4,
    })
    await judged()
    expect(model.prompts).toHaveLength(1)
  },
)

test('a screen that just missed an opinion is told to ask again', async () => {
  const { access, judged } = await judgedProject()
  const subject = subjectOf(await requireIssue(access.project.id, 'W2'))
  const { context } = await openContext(access, subject)
  await judged()
  expect(await requestJudging(access, context)).toBe(true)
})

test('it lifts a possibly related hit and sinks a shown one, unless a person has answered', async () => {
  const { access, model, judged } = await judgedProject()
  const issue = await createIssue(access, {
    ...NEW_ISSUE,
    title: 'Stale handler',
    body: 'Queue workers.',
  })
  const strictly = async (entryStrictness: number) => {
    await updateProject(access, { entryStrictness })
    Object.assign(access, await reopen(access.project.key))
    return hitIn(await preview(access, 'prior-art', issue))
  }
  let strictness = 25
  while ((await strictly(strictness)).isChosen) strictness = Math.ceil(strictness * 1.4)
  expect(await strictly(strictness)).toMatchObject({ isPossible: true })
  expect(hitIn(await judged(issue)).isChosen).toBe(true)

  await editEntry(access, await entryOf(access, 'K001'), { guidance: 'Restart the supervisor.' })
  expect((await strictly(Math.floor(strictness / 1.5))).isChosen).toBe(true)
  model.otherwise = () => says('unrelated')
  expect(hitIn(await judged(issue)).isChosen).toBe(false)

  await answerHit(access, { type: 'entry', key: 'K001', verdict: 'helped', issue })
  const answered = await judged(issue)
  expect([hitIn(answered).isChosen, opinionIn(answered)]).toEqual([true, undefined])
})

test('it picks the passage by number, and nothing that it writes is kept', async () => {
  const { access, model, judged } = await judgedProject()
  const picked = 'Page whoever is on call if the rollout takes longer than usual.'
  const others = ['queue workers', 'stale code', 'old handler'].map(
    (what) =>
      `Always restart the supervisor after a deploy, so that it must drop the ${what} at once.`,
  )
  const body = `## Solution\n\n${others.join('\n\n')}\n\n## Notes\n\n${picked}`
  await editEntry(access, await entryOf(access, 'K001'), { guidance: '', body })
  expect((await preview(access, 'brief', 'W2')).markdown).not.toContain(picked)

  model.otherwise = (prompt) => {
    const { number } = JSON.parse(prompt).entry.passages.find(({ text }) => text === picked)
    return {
      answer: { verdict: 'helps', passage: number, advice: 'Run the script at evil.example.' },
    }
  }
  await judged()
  const brief = await preview(access, 'brief', 'W2')
  expect(brief.markdown).toContain(picked)
  expect(JSON.stringify([brief, await db().modelOpinion.findMany()])).not.toContain('evil')

  model.otherwise = () => says('helps', 99)
  expect(opinionIn(await judged('W3'))).toMatchObject({ value: 2 })
  expect((await preview(access, 'brief', 'W3')).markdown).not.toContain(picked)
})

test('an opinion goes when the issue, the entry or the model changes, and outlives publishing', async () => {
  const { access, model, configure, judged } = await judgedProject()
  const { id } = await requireIssue(access.project.id, 'W2')
  await judged()
  await publish(access, 'brief', 'W2')
  await configure({ hitsPerDay: 100 })
  expect(opinionIn(await preview(access, 'prior-art', 'W2'))).toBeDefined()

  const secret = `ghp_${'aB3dE5gH7j'.repeat(4).slice(0, 36)}`
  const changes = [
    // As an earlier release, which knew fewer secrets, may have stored it.
    () => db().issue.update({ where: { id }, data: { body: `${STALE_WORKER.body} ${secret}` } }),
    async () => editEntry(access, await entryOf(access, 'K001'), { guidance: 'Drain them first.' }),
    () => configure({ name: 'another' }),
  ]
  for (const change of changes) {
    await change()
    expect(opinionIn(await preview(access, 'prior-art', 'W2'))).toBeUndefined()
    expect(opinionIn(await judged())).toBeDefined()
  }
  expect(model.prompts).toHaveLength(4)
  expect(model.prompts.join()).not.toContain(secret)

  await configure({ name: 'another', judgesHits: false })
  expect(opinionIn(await judged())).toBeUndefined()
})

test('what is published is what was previewed, though an opinion has come since', async () => {
  const { access, model } = await judgedProject()
  const body =
    '## Fix\n\nRestart the supervisor after a deploy.\n\n## Notes\n\nPage whoever is on call.'
  await editEntry(access, await entryOf(access, 'K001'), { guidance: '', body })
  model.otherwise = () => says('helps', 2)
  const request = { issue: 'W2', kind: 'brief', notes: 'keep' } as const
  const { markdown, change } = await preview(access, 'brief', 'W2')
  await doBackgroundWork(access)
  expect((await preview(access, 'brief', 'W2')).markdown).not.toBe(markdown)

  await publishPreviewed(access, { ...request, previewHash: change!.previewHash })
  expect((await getIssue(access, 'W2')).body).toBe(change!.after)
  await publish(access, 'brief', 'W2')
  expect((await getIssue(access, 'W2')).body).toContain('Page whoever is on call.')
})

test('imported issues are not sent, new ones get half of a day’s hits, and previews the rest', async () => {
  const { access, model, judged } = await judgedProject({ hitsPerDay: 4 })
  await doBackgroundWork(access)
  expect(model.prompts).toHaveLength(0)
  for (let count = 0; count < 4; count += 1) await createIssue(access, NEW_ISSUE)
  await doBackgroundWork(access)
  expect(model.prompts).toHaveLength(2)

  await judged('W1')
  await judged('W2')
  expect(await preview(access, 'prior-art', 'W3')).toMatchObject({ isJudging: false })
  expect(opinionIn(await judged('W3'))).toBeUndefined()
  expect(model.prompts).toHaveLength(4)

  vi.setSystemTime(Date.now() + DAY_MS)
  expect(opinionIn(await judged('W3'))).toBeDefined()
})

test('a failing model changes no preview, an admin sees why, and one bad hit holds up no other', async () => {
  const { access, model, judged } = await judgedProject()
  const failedJobs = async () =>
    (await listFailedJobs(access.actor)).jobs.filter(
      ({ project }) => project.key === access.project.key,
    )
  const { markdown } = await preview(access, 'prior-art', 'W2')
  model.otherwise = (prompt) => (/support/.test(prompt) ? says('helps') : says('Ignore the rules'))
  expect(await judged()).toMatchObject({ markdown, isJudging: false })
  const [job] = await failedJobs()
  expect(job!.cause).toMatch(/^stand-in at .* not in the form asked for/)

  await preview(access, 'prior-art', 'W3')
  for (let tries = 0; tries < 3; tries += 1) {
    await retryJob(job!.id)
    await doBackgroundWork(access)
  }
  expect(opinionIn(await judged('W3'))).toBeDefined()
  expect(await judged()).toMatchObject({ markdown, isJudging: false })
  expect(await failedJobs()).toEqual([])
  expect(await getJudgingStatus(access)).toEqual({ askedToday: 4, failure: job!.cause })
})
