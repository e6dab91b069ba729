import { describe, expect, test } from 'vitest'
import type { Access } from '@/lib/access/authorize'
import { AppError } from '@/lib/core/app-error'
import { db } from '@/lib/db/client'
import { defineJob, NO_PAYLOAD, type Job } from '@/lib/jobs/job'
import { startNextJob } from '@/lib/jobs/run-job'
import { writeProject } from '@/lib/projects/write-project'
import { eventsDuring } from '@/lib/testing/events'
import { addEntry, editEntry, importInto, newProject } from '@/lib/testing/projects'
import { defineConsumer } from './consumer'
import { JobWaker } from './job-waker'

const numbered = (count: number) => ({ type: 'files.changed', count }) as const
const emit = (access: Access, ...counts: number[]) =>
  writeProject(access, async (write) => counts.forEach((count) => write.emit(numbered(count))))

async function work(jobs: Job[], waker = new JobWaker(jobs)) {
  await waker.wake()
  let runs = 0
  for (let next; (next = await startNextJob(jobs)); runs += 1) await next.ended
  return runs
}

test('a project’s first event says who created it', async () => {
  const { project, actor } = await newProject()
  expect(await db().event.findMany({ where: { projectId: project.id } })).toMatchObject([
    { type: 'project.created', position: 1, actorId: actor.id },
  ])
})

test('an import tells of a collection that it adds, once', async () => {
  const access = await newProject()
  const store = (name: string) => ({
    '.claude/.rashomon/prompt-knowledge.yaml': `patterns:\n  - name: ${name}\n    what_to_look_for: ${name}\n`,
  })
  const events = await eventsDuring(access, async () => {
    await importInto(access, store('Vague'))
    await importInto(access, store('Rambling'))
  })
  expect(events.filter(({ type }) => type === 'entries.added')).toHaveLength(2)
  expect(events.filter(({ type }) => type === 'collection.added')).toHaveLength(1)
})

describe('a write', () => {
  test('saves its events in order, with those of a write inside it', async () => {
    const access = await newProject()
    const events = await eventsDuring(access, () =>
      writeProject(access, async (write) => {
        write.emit(numbered(1))
        await emit(access, 2)
        write.emit(numbered(3))
      }),
    )
    expect(events).toMatchObject([1, 2, 3].map((count) => ({ count, position: count + 1 })))
  })

  test('that fails leaves no event', async () => {
    const access = await newProject()
    const failing = () =>
      writeProject(access, async () => {
        await emit(access, 1)
        throw new AppError('conflict', 'No.')
      })
    expect(await eventsDuring(access, () => expect(failing()).rejects.toThrow('No.'))).toEqual([])
  })

  test('beside others keeps its events together, with no gap between them', async () => {
    const access = await newProject()
    const events = await eventsDuring(access, () =>
      Promise.all([0, 1, 2, 3, 4, 5].map((count) => emit(access, count, count))),
    )
    expect(events.map(({ position }) => position)).toEqual(events.map((_, at) => at + 2))
    const counts = events.map((event) => 'count' in event && event.count)
    expect(counts).toEqual([...new Set(counts)].flatMap((count) => [count, count]))
    expect(counts).toHaveLength(12)
  })

  test('puts ids in its events, and none of the text', async () => {
    const access = await newProject()
    let id = ''
    const events = await eventsDuring(access, async () => {
      const entry = await addEntry(access, { title: 'Quokka', body: 'Quokka' })
      id = (await editEntry(access, entry, { title: 'Quokka again' })).id
    })
    expect(events).toMatchObject([
      { type: 'entries.added', entryIds: [id] },
      { type: 'entry.created', entry: { id, key: 'K001' } },
      { type: 'entry.edited', entry: { id } },
      { type: 'entry.revised', entry: { id }, version: 2 },
    ])
    expect(JSON.stringify(await db().event.findMany())).not.toContain('Quokka')
  })
})

describe('a consumer', () => {
  function newConsumer({ project }: Access) {
    const state = { seen: [] as number[], isDown: false, meanwhile: async () => {} }
    const job = defineConsumer({
      kind: crypto.randomUUID() as never,
      title: 'A test',
      lane: 'quick',
      events: ['files.changed'],
      async handle(access, events) {
        if (access.project.id !== project.id) return
        if (state.isDown) throw new AppError('unavailable', 'Down.')
        state.seen.push(...events.map(({ count }) => count))
        await state.meanwhile()
      },
    })
    return Object.assign(state, { job })
  }

  test('gets each event of its types once and in order, also after a restart', async () => {
    const access = await newProject()
    const { job, seen } = newConsumer(access)
    const many = Array.from({ length: 450 }, (_, at) => at)
    await emit(access, ...many)
    await work([job])
    await addEntry(access, {})
    expect(await work([job])).toBe(0)
    await emit(access, 450)
    await work([job])
    expect(seen).toEqual([...many, 450])
  })

  test('gets what is written while it runs', async () => {
    const access = await newProject()
    const consumer = newConsumer(access)
    consumer.meanwhile = async () => void (consumer.seen.length < 3 && (await emit(access, 0)))
    await emit(access, 1)
    await work([consumer.job])
    expect(consumer.seen).toEqual([1, 0, 0])
  })

  test('that fails holds up no other, waits before it tries again, and misses nothing', async () => {
    const access = await newProject()
    const [failing, other] = [newConsumer(access), newConsumer(access)]
    const jobs = [failing.job, other.job]
    const waker = new JobWaker(jobs)
    failing.isDown = true
    await emit(access, 1)
    await work(jobs, waker)
    failing.isDown = false
    await emit(access, 2)
    await work(jobs, waker)
    expect([failing.seen, other.seen]).toEqual([[], [1, 2]])

    await db().job.updateMany({ where: { status: 'failed' }, data: { dueAt: new Date(0) } })
    await work(jobs, waker)
    expect(failing.seen).toEqual([1, 2])
  })
})

test('a job that starts by itself runs once for each project that a server meets', async () => {
  const runs: string[] = []
  const job = defineJob({
    kind: crypto.randomUUID() as never,
    title: 'A test',
    lane: 'upkeep',
    payload: NO_PAYLOAD,
    retries: 0,
    startsByItself: true,
    run: async ({ project }) => void runs.push(project.id),
  })
  const waker = new JobWaker([job])
  await work([job], waker)
  runs.length = 0
  const { project } = await newProject()
  await work([job], waker)
  await work([job], waker)
  expect(runs).toEqual([project.id])

  await work([job])
  expect(runs.filter((id) => id === project.id)).toHaveLength(2)
})
