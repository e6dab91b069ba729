import { spawnSync } from 'node:child_process'
import fs from 'node:fs'
import path from 'node:path'
import { expect, onTestFinished, test, vi } from 'vitest'
import { projectCache } from '@/lib/core/cache'
import { readEnv } from '@/lib/core/env'
import * as detector from '@/lib/core/secrets/find-secrets'
import { db } from '@/lib/db/client'
import { getIssue } from '@/lib/issues/get-issue'
import { requestJob } from '@/lib/jobs/job-queue'
import { putArtifact } from '@/lib/knowledge/artifacts/write-artifacts'
import { asTarget } from '@/lib/knowledge/entries/find-entry'
import { commentOnProposal } from '@/lib/knowledge/review/comment-on-proposal'
import { propose } from '@/lib/knowledge/review/propose'
import { setConfidence } from '@/lib/knowledge/trust/set-confidence'
import { revertPublication } from '@/lib/outputs/publishing/revert-publication'
import { embedBacklog } from '@/lib/search/embed-backlog'
import { apiAs } from '@/lib/testing/api-client'
import { startEmbeddingsServer } from '@/lib/testing/embeddings-server'
import { doBackgroundWork } from '@/lib/testing/events'
import { bytesOf, fakeSecret, git, gitCheckout } from '@/lib/testing/files'
import { commitAs, connected, emptyRepository } from '@/lib/testing/history'
import { connectAgent } from '@/lib/testing/mcp-clients'
import {
  actingAs,
  addEntry,
  contentOf,
  dumpDatabase,
  editEntry,
  entryOf,
  importInto,
  newProject,
  newToken,
  preview,
  publish,
  reopen,
  type FullAccess,
} from '@/lib/testing/projects'
import { cairn } from '@/lib/testing/run-cairn'
import { KNOWLEDGE_STORES } from '@/lib/testing/stores'
import { connectedProject, sync } from '@/lib/testing/trackers'
import { chatOf, claudeSession, distill, upload } from '@/lib/testing/transcripts'
import { applyPatch, entryTitled, projectOn } from '@/lib/testing/transfer'
import { exportProject } from '@/lib/transfer/exporting/export-project'
import { makePatch } from '@/lib/transfer/exporting/make-patch'
import { runDueJobs } from '@/lib/workflows/background/run-jobs'
import { purgeEntry } from '@/lib/workflows/purge/purge-entry'
import { checkProject } from '@/lib/workflows/repository/check-project'
import { listSecrets, summariseSecrets } from './list-secrets'
import { removeSecrets } from './remove-secrets'
import { findSecretsJob } from './scan-project'

/** As an earlier release would, which does not know the secret. Its rows and hashes are real. */
async function unawares<Result>(work: () => Promise<Result>) {
  const blind = vi.spyOn(detector, 'findSecrets').mockReturnValue([])
  return work().finally(() => blind.mockRestore())
}

let made = 0
const newSecret = () => fakeSecret(`Zq${(made += 1)}x`, 24)

async function scanned(access: FullAccess) {
  await requestJob(access.project.id, findSecretsJob)
  await runDueJobs({ projectId: access.project.id, kind: 'find-secrets' })
  return (await listSecrets(access)).secrets
}

const removeAll = async (access: FullAccess) =>
  removeSecrets(
    access,
    (await scanned(access)).map(({ secretHash }) => secretHash),
  )

async function leakyProject(secret: string) {
  const text = `Catalogue export needs DB_PASS=${secret} to run.`
  const access = await newProject()
  await unawares(async () => {
    await importInto(access, {
      'knowledge.jsonl': [
        {
          title: 'Catalogue export',
          guidance: text,
          keywords: [`DB_PASS=${secret}`],
          api_key: secret,
        },
      ],
      'issues.jsonl': [
        { id: 1, title: 'Catalogue export fails', body: 'Ours' },
        {
          id: 2,
          title: 'Catalogue export failed',
          body: text,
          status: 'closed',
          comments: [{ author: 'ops', body: text }],
        },
      ],
    })
    await putArtifact(access, { key: 'K001', path: 'run.sh', bytes: bytesOf(text) })
    await setConfidence(access, { key: 'K001', confidence: 90, reason: text })
    const key = await propose(access, {
      action: 'create',
      content: contentOf({ body: text }),
      reason: text,
    })
    await commentOnProposal(access, { key, body: text })
    await distill(access, chatOf('What does the nightly job need to run at all?', text))
    await publish(access, 'brief', '1')
  })
  projectCache('indexes').delete(access.project.id)
  expect(await dumpDatabase()).toContain(secret)
  return access
}

test('a stored secret is not served, published, exported or embedded, even before any scan', async () => {
  const secret = newSecret()
  const access = await leakyProject(secret)
  const endpoint = await startEmbeddingsServer()
  const api = await apiAs(access, 'viewer')
  const { token } = await newToken(access, 'viewer')
  const agent = await connectAgent({ transport: 'stdio', generation: 'new', token })
  onTestFinished(agent.close)
  const project = ['--project', access.project.key]
  const exported = async (format: string) =>
    Array.from((await exportProject(access, format)).files.values(), (file) =>
      Buffer.from(file).toString(),
    )

  const served = [
    await preview(access, 'brief', '1'),
    await preview(access, 'prior-art', '1'),
    await getIssue(access, '1'),
    await api('getEntry', { id: 'K001' }),
    await api('getIssue', { id: '2' }),
    await api('listPublications', { id: '1' }),
    await api('getProposal', { id: 'P1' }),
    await api('listTurns', { id: 'C1' }),
    await agent.call('read_entry', { id: 'K001' }),
    await agent.call('read_artifact', { id: 'K001', path: 'run.sh' }),
    await exported('antigravity'),
    await exported('worklog'),
    (await cairn(['brief', '1', ...project])).stdout,
  ]
  for (const [name, value] of Object.entries(endpoint.env)) vi.stubEnv(name, value)
  onTestFinished(() => void vi.unstubAllEnvs())
  onTestFinished(endpoint.stop)
  projectCache('indexes').delete(access.project.id)
  await embedBacklog(access)

  for (const reply of [...served, endpoint.texts].map((each) => JSON.stringify(each))) {
    expect(reply).toContain('REDACTED')
    expect(reply).not.toContain(secret)
  }
})

test('a lead is shown every place, and removes one secret from all of them, for good', async () => {
  const [secret, other] = [newSecret(), newSecret()]
  const access = await leakyProject(secret)
  await unawares(() =>
    addEntry(access, { title: 'Log in', body: `Try ${secret}, or --token ${other}` }),
  )
  const before = await entryOf(access, 'K001')

  const listed = await scanned(access)
  const { secretHash, holders } = listed.find(({ kind }) => kind === 'password')!
  expect(JSON.stringify(listed)).not.toContain(secret)
  expect(Object.fromEntries(holders.map(({ owner, parts }) => [owner.key, parts]))).toEqual({
    K001: [
      'its text',
      'revision 1',
      'revision 2',
      'the artifact run.sh',
      'the history of its confidence',
      expect.stringContaining('the record imported from'),
    ],
    K002: ['its text', 'revision 1'],
    P1: ['its text', 'a comment'],
    C1: ['turn 2'],
    1: ['its text', 'a publication'],
    2: expect.arrayContaining(['its text', 'a comment by ops']),
  })
  expect(await summariseSecrets(access)).toMatchObject({ count: 2 })
  expect(await summariseSecrets(await actingAs(access, 'reviewer'))).toMatchObject({ count: 0 })

  expect(await removeSecrets(access, [secretHash])).toBe(1)
  expect(await removeSecrets(access, [secretHash])).toBe(0)
  const { dataDir } = readEnv()
  const files = fs.readdirSync(dataDir).map((name) => path.join(dataDir, name))
  // By another process: closing the database's file would drop this one's locks.
  expect(spawnSync('grep', ['-li', secret, ...files], { encoding: 'utf8' })).toMatchObject({
    stdout: '',
    stderr: '',
  })
  expect((await dumpDatabase()).toLowerCase()).not.toContain(secret.toLowerCase())
  expect(await entryOf(access, 'K001')).toEqual({ ...before, changedAt: expect.any(Number) })
  expect(await scanned(access)).toMatchObject([{ name: '--token' }])

  await purgeEntry(access, asTarget(await entryOf(access, 'K002')))
  await doBackgroundWork(access)
  expect(await summariseSecrets(access)).toMatchObject({ count: 0 })
})

test('the command lists and removes them, also far into a long text', async () => {
  const secret = newSecret()
  const access = await newProject()
  const body = `${'word '.repeat(12_798)}DB_PASS=${secret} and more`
  await unawares(() => addEntry(access, { body }))
  expect((await entryOf(access, 'K001')).body).toBe(body.replace(secret, '[REDACTED]'))

  const command = ['secrets', '--project', access.project.key]
  expect((await cairn(command)).stdout).toBe(
    'Password DB_PASS\n  entry K001: its text, revision 1\n',
  )
  expect(await dumpDatabase()).toContain(secret)
  expect((await cairn([...command, '--remove'])).stderr).toContain('Removed 1 secret.')
  expect(await dumpDatabase()).not.toContain(secret)
})

test.each(Object.keys(KNOWLEDGE_STORES))(
  'in %s, masking is no edit, and the file keeps its text',
  async (format) => {
    const secret = newSecret()
    const files = Object.entries(KNOWLEDGE_STORES[format]!).map(([name, content]) => [
      name,
      Buffer.from(bytesOf(content))
        .toString()
        .replaceAll(/About alpha/gi, `$&, DB_PASS=${secret} first`),
    ])
    const checkout = gitCheckout(Object.fromEntries(files))
    const access = await unawares(() => projectOn(checkout))
    const where = { projectId: access.project.id }
    expect(await dumpDatabase()).toContain(secret)
    const holding = git(checkout, 'grep', '-c', secret)

    for (const step of [async () => {}, () => removeAll(access)]) {
      await step()
      expect((await makePatch(access)).changes).toEqual([])
    }
    await db().project.update({ where: { id: access.project.id }, data: { knowledgeStamp: null } })
    await checkProject(access)
    expect((await importInto(access, checkout)).entries).toMatchObject({ created: 0, updated: 0 })
    expect([await db().entry.count({ where }), await db().proposal.count({ where })]).toEqual([
      3, 0,
    ])
    expect(await dumpDatabase()).not.toContain(secret)

    await editEntry(access, await entryTitled(access, 'Alpha'), { title: 'Alpha revised' })
    await applyPatch(access, checkout)
    expect(git(checkout, 'grep', '-c', secret)).toBe(holding)
  },
)

test('a transcript that is sent again is the same conversation', async () => {
  const text = `It runs with DB_PASS=${newSecret()} set.`
  const opening = 'What does the nightly job need to run at all, on the new machines?'
  for (const transcript of [chatOf(opening, text, 'Thanks.'), claudeSession(opening, text)]) {
    const access = await newProject()
    const { turnCount } = await unawares(() => distill(access, transcript))
    await upload(access, transcript)
    const where = { projectId: access.project.id }
    expect(await db().conversation.findMany({ where })).toMatchObject([{ turnCount }])
  }
})

test.each(['comment', 'description'] as const)(
  'one that was published in a %s is said to be there, and can be reverted',
  async (destination) => {
    const secret = newSecret()
    const { access, github } = await connectedProject()
    const issue = github.addIssue('Catalogue export fails', { body: 'Ours' })
    const inTracker = () => [issue.body, ...github.comments.map(({ body }) => body)]
    const publication = await unawares(async () => {
      await addEntry(access, {
        title: 'Catalogue export',
        guidance: `Set DB_PASS=${secret} first.`,
      })
      await sync(access)
      return publish(access, 'brief', '1', { destination })
    })
    expect(inTracker().join()).toContain(secret)
    expect(await scanned(access)).toMatchObject([{ publishedOn: ['1'] }])

    await removeAll(access)
    await revertPublication(access, publication)
    expect(inTracker().map((text) => text!.trim())).toEqual(['Ours'])
  },
)

test('its pieces in derived keywords go with it, and a bare copy elsewhere is masked', async () => {
  const secret = 'Zp0K5kRlk1vYtZ2Yx1YAT3ai949uqEGZ'
  const checkout = gitCheckout({
    'knowledge/restart.md': `---\ntitle: Restart\n---\n\nSet DB_PASS=${secret} then restart.\n`,
    'knowledge/sign-in.md': `---\ntitle: Sign in\nkeywords: [admin]\n---\n\nAs admin. Use ${secret} there.\n`,
  })
  const access = await unawares(() => projectOn(checkout))
  const piece = secret.toLowerCase().slice(0, 12)
  const holdsIt = async (read: Promise<unknown>) =>
    JSON.stringify(await read)
      .toLowerCase()
      .includes(piece)
  expect(await dumpDatabase()).toContain(piece)
  expect(await holdsIt(entryTitled(access, 'Restart'))).toBe(false)

  await scanned(access)
  expect(await holdsIt(entryTitled(await reopen(access.project.key), 'Sign in'))).toBe(false)
  expect((await makePatch(access)).changes).toEqual([])
  await removeAll(access)
  expect(await holdsIt(dumpDatabase())).toBe(false)
})

test('masking changes no other byte of a file that is not UTF-8', async () => {
  const [secret, access] = [newSecret(), await newProject()]
  const file = (value: string) =>
    new Uint8Array(Buffer.from(`%\xe2\xe3\xcf\xd3\nDB_PASS=${value}\n`, 'latin1'))
  const { key, id } = await addEntry(access, {})
  await unawares(() => putArtifact(access, { key, path: 'a.pdf', bytes: file(secret) }))
  const { content } = await db().artifact.findFirstOrThrow({ where: { entryId: id } })
  expect(content).toEqual(file('[REDACTED]'))
})

test('a secret in a commit’s title leaves the report that named the change', async () => {
  const secret = newSecret()
  const folder = emptyRepository()
  const commit = commitAs(folder, `Export with DB_PASS=${secret} for @lead`)
  const access = await unawares(async () => {
    const { access } = await connected(folder, { 'issues.jsonl': [{ id: '1', title: 'Export' }] })
    await publish(access, 'related', '1', {
      adjustments: { pinned: [`change:${commit}`], excluded: [] },
    })
    return access
  })
  const { description, published } = await preview(access, 'related', '1')
  for (const text of [description, published!.text]) expect(text).toContain('DB_PASS=[REDACTED]')
  await removeAll(access)
  expect(await dumpDatabase()).not.toContain(secret)
})
