import { execSync } from 'node:child_process'
import { expect, test } from '@playwright/test'
import { removeScratchFolders } from '@/lib/testing/files'
import { GITHUB_TOKEN, startGithub } from '@/lib/testing/github-server'
import { cairn, startServer } from '@/lib/testing/run-cairn'
import { dropScratchDatabases, scratchDatabase } from '@/lib/testing/scratch-database'

const restart = process.env.CAIRN_TEST_POSTGRES_RESTART
const A_LEASE_AND_MORE = { timeout: 90_000 }

test('two servers share one PostgreSQL, through a crash and a restart', async () => {
  test.skip(!restart, 'CAIRN_TEST_POSTGRES_RESTART is unset.')
  test.setTimeout(240_000)
  const [{ env }, github] = await Promise.all([scratchDatabase(true), startGithub()])
  const run = async (...args: string[]) =>
    (await cairn(args, { env, input: GITHUB_TOKEN })).stdout.trim()
  await run('project', 'add', 'SHOP')
  await run('tracker', 'connect', github.name, '--url', github.url, '--token-stdin')
  const headers = { authorization: `Bearer ${await run('token', 'create', '--role', 'lead')}` }
  const ask = async ({ url }: { url: string }, path: string, body?: object) => {
    const request = { method: body ? 'POST' : 'GET', headers, body: JSON.stringify(body) }
    return (await fetch(`${url}/api/v1/projects/SHOP/${path}`, request)).text()
  }

  // The first server takes the sync, and is still waiting for GitHub when it dies.
  github.addIssue('Synced by the survivor')
  github.faults.push({ on: /\/issues\?/, answer: 'silence' })
  const servers = [await startServer(env)]
  try {
    await expect.poll(() => github.faults).toEqual([])
    await servers[0]!.stop('SIGKILL')
    servers.push(...(await Promise.all([startServer(env), startServer(env)])))
    const [one, other] = [servers[1]!, servers[2]!]
    const related = (text: string) => ask(other, 'outputs/related', { text })

    expect(await related('CSV export times out')).not.toContain('large shops')
    await ask(one, 'issues', { title: 'CSV export times out for large shops' })
    expect(await related('CSV export times out')).toContain('large shops')

    await expect.poll(() => ask(one, 'issues'), A_LEASE_AND_MORE).toContain('by the survivor')
    expect(github.log.filter((line) => line.includes('/issues?'))).toHaveLength(1)

    execSync(restart!, { stdio: 'ignore' })
    const title = 'Refunds round to the wrong cent'
    await expect.poll(() => ask(one, 'issues', { title })).toContain(title)
    await expect.poll(() => related('Refunds round wrong')).toContain(title)
  } finally {
    await Promise.all(servers.map((server) => server.stop()))
    github.stop()
    await dropScratchDatabases()
    removeScratchFolders()
  }
})
