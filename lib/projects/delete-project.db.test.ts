import { expect, test } from 'vitest'
import { OPERATOR } from '@/lib/access/actor'
import { loadSample } from '@/lib/sample/load-sample'
import { addEntry, dumpDatabase, newProject, reopen, servedFor } from '@/lib/testing/projects'
import { deleteProject } from './delete-project'

// The first table only counts the installation's writes.
const rowsOfProjects = async () => JSON.stringify(JSON.parse(await dumpDatabase()).slice(1))

test('deleting a project leaves no row of it, and touches no other', async () => {
  const other = await newProject()
  await addEntry(other, { title: 'Redis session store' })
  const before = await rowsOfProjects()

  const key = await loadSample(OPERATOR)
  expect(await rowsOfProjects()).not.toBe(before)
  await deleteProject(OPERATOR, key)

  expect(await rowsOfProjects()).toBe(before)
  await expect(reopen(key)).rejects.toThrow(/There is no project/)
  expect(await servedFor(other, 'Redis session store')).toEqual(['K001'])
})
