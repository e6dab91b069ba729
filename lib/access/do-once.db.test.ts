import { expect, test } from 'vitest'
import { z } from 'zod'
import { handleApiRequest } from '@/lib/api/handle-request'
import { db } from '@/lib/db/client'
import { addEntry, dumpDatabase, newProject, newToken } from '@/lib/testing/projects'
import { doOnce } from './do-once'

const request = (changes = {}) => ({
  senderId: 'lead',
  requestId: crypto.randomUUID(),
  input: { name: 'Script' },
  replySchema: z.any(),
  ...changes,
})

test('tries at once and tries later make one token, and the database does not hold it', async () => {
  const [access, sent] = [await newProject(), request()]
  const send = () => doOnce(sent, () => newToken(access, 'viewer'))
  const [first, ...others] = [...(await Promise.all([send(), send(), send()])), await send()]
  expect(others).toEqual([first, first, first])
  expect(await db().token.count({ where: { projectId: access.project.id } })).toBe(1)
  expect(await dumpDatabase()).not.toContain(first!.token)
})

test('a failure may be tried again, and an id is its sender’s alone', async () => {
  const sent = request()
  await expect(doOnce(sent, () => Promise.reject(new Error('Full')))).rejects.toThrow('Full')
  expect(await doOnce(sent, async () => 'first')).toBe('first')
  expect(await doOnce({ ...sent, senderId: 'other' }, async () => 'theirs')).toBe('theirs')
})

test('a changed try, or one after a server stopped, is refused and not done', async () => {
  const [access, sent] = [await newProject(), request()]
  const send = (changes = {}) =>
    doOnce({ ...sent, ...changes }, async () => (await addEntry(access, {})).key)
  await send()
  await expect(send({ input: 'Edited', keyOf: String })).rejects.toThrow('was saved as K001')
  await db().receipt.updateMany({
    data: { reply: null, createdAt: new Date(Date.now() - 120_000) },
  })
  await expect(send()).rejects.toThrow('has not finished')
  expect(await db().entry.count({ where: { projectId: access.project.id } })).toBe(1)
})

test('a stored reply of another shape is not passed on, and the work is not done again', async () => {
  const sent = request()
  await doOnce(sent, async () => 'K001')
  const again = doOnce({ ...sent, replySchema: z.number() }, () => expect.unreachable())
  await expect(again).rejects.toThrow('An earlier try of this was saved')
})

test('the API creates one issue for one Idempotency-Key', async () => {
  const access = await newProject()
  const { token } = await newToken(access, 'contributor')
  const post = async (key: string) => {
    const response = await handleApiRequest(
      new Request(`http://127.0.0.1/api/v1/projects/${access.project.key}/issues`, {
        method: 'POST',
        headers: { authorization: `Bearer ${token}`, 'idempotency-key': key },
        body: JSON.stringify({ title: 'Totals drift' }),
      }),
    )
    return response.json()
  }
  const first = await post('a')
  expect(first.title).toBe('Totals drift')
  expect(await post('a')).toEqual(first)
  expect((await post('b')).id).not.toBe(first.id)
})
