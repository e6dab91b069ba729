import fs from 'node:fs'
import net from 'node:net'
import path from 'node:path'
import { Readable } from 'node:stream'
import { expect, onTestFinished, test, vi } from 'vitest'
import { caseFolder, git, gitCheckout, scratchFolder } from '@/lib/testing/files'
import { GITHUB_TOKEN, startGithub } from '@/lib/testing/github-server'
import { installation } from '@/lib/testing/installation'
import { startModelServer } from '@/lib/testing/model-server'
import { cairn } from '@/lib/testing/run-cairn'
import { KNOWLEDGE_STORES } from '@/lib/testing/stores'
import { PROVIDERS, standInFor } from '@/lib/testing/trackers'

test('import makes the project, and the lists and outputs have their promised keys', async () => {
  const { run, json } = await installation()
  const folder = caseFolder('prior-art')
  expect(await json('import', folder, '--dry-run')).toMatchObject({ entries: { created: 5 } })
  expect(await json('project', 'list')).toEqual([])

  expect(await json('import', folder)).toMatchObject({
    entries: { created: 5, updated: 0, unchanged: 0, skipped: 0 },
    issues: { created: 2 },
    conversations: { created: 0 },
    problems: [],
  })
  const entries = await json('entries')
  expect(entries.map(({ id }: { id: string }) => id)).toEqual(['K001', 'K002', 'K004', 'K005'])
  expect(entries[0]).toMatchObject({
    ...{
      sourceId: 'K001',
      kind: 'solution',
      status: 'active',
      validity: 'valid',
      appliesWhen: '',
      guidance: '',
    },
    ...{
      keywords: ['token', 'refresh', 'race'],
      files: ['src/auth/refresh.ts'],
      confidence: 0.8,
      timesApplied: 0,
      retention: 0.8,
    },
  })
  expect(await json('entries', '--all')).toHaveLength(5)
  expect((await json('issues'))[0]).toMatchObject({
    id: '71',
    title: 'Token refresh causes a logout',
    labels: ['Race'],
    status: 'open',
  })
  expect(await json('search', 'invoice', 'rounding')).toMatchObject([
    { id: 'K004', title: 'Round invoice totals once', score: expect.any(Number) },
  ])
  expect((await json('prior-art', '71', '--ranker', 'classic')).info[0]).toMatchObject({
    topic: 'K001',
    score: 5,
  })
  expect(await json('brief', '71')).toMatchObject({
    patterns_found: [{ entry_id: 'K001', relevance: 'high' }],
    omitted: [],
    tokens: expect.any(Number),
  })
  expect(await run('prior-art', '72')).toMatchObject({ code: 0, stdout: '' })
  expect(await run('brief', '73', '--json')).toEqual({
    code: 1,
    stdout: '',
    stderr: 'There is no issue 73.\n',
  })
})

test('a refused file gives exit 1 and stores nothing of it; the other files are stored', async () => {
  const { run, json } = await installation()
  const folder = scratchFolder({
    'issues.jsonl': [{ id: '1', title: 'Good' }],
    'conductor/knowledge/errors.json': '{"errors": [{"id": "a", "pattern": "x"},\n{"id": ',
  })
  const { code, stdout } = await run('import', folder, '--json')
  expect(code).toBe(1)
  expect(JSON.parse(stdout).problems).toMatchObject([
    { file: expect.stringMatching(/errors\.json$/), line: 2, severity: 'error' },
  ])
  expect([await json('entries'), await json('issues')]).toMatchObject([[], [{ id: '1' }]])
})

test('related connects a checkout, writes the full report, and publishes only when asked', async () => {
  const { run, json } = await installation()
  const item = (id: string, title: string) => ({
    type: 'workitem',
    data: { id, title, status: 'open' },
  })
  const title = 'Catalogue CSV export times out streaming large warehouse inventory'
  const folder = gitCheckout({
    '.worklog/worklog-data.jsonl': [
      item('WL-1', title),
      item('WL-2', 'Slow catalogue CSV export'),
      item('../x', title),
    ],
    'src/export.ts': `// ${title}`,
  })
  await json('import', folder)
  await json('project', 'add', 'OTHER')
  await json('project', 'set', 'WL', '--report-issues', '1')

  const report = await json('related', 'wl-1')
  expect(report).toMatchObject({
    ...{
      workItemId: 'WL-1',
      found: true,
      addedIds: ['../x'],
      reportInserted: false,
      relatedItemCount: 1,
      repoMatchCount: 1,
    },
    fullReportPath: path.join(folder, '.worklog/tmp/find-related-full-WL-1.md'),
    markdown: expect.stringMatching(/`src\/export\.ts` — matched: .* \(\+\d more\)/),
  })
  expect(fs.readFileSync(report.fullReportPath, 'utf8')).toMatch(/WL-2[^]*matched: [^(]*$/)
  expect(path.dirname((await json('related', '../x', '--project', 'WL')).fullReportPath)).toBe(
    path.join(folder, '.worklog/tmp'),
  )

  const { stdout, stderr } = await run('related', 'WL-1', '--publish', '--verbose')
  expect(stdout).toMatch(
    /\nWork item: WL-1 \| Related: 1 \| Repo matches: 1 \| Added IDs: \.\.\/x\n$/,
  )
  expect(stderr).toContain('word "catalogue" in its title')
  expect(stderr).toMatch(/^ {2}\d+% {2}\.\.\/x /m)
  expect(stderr).not.toContain('Number of candidates')
  expect(await json('issues', '--project', 'wl')).toContainEqual(
    expect.objectContaining({ id: 'WL-1', body: report.updatedDescription }),
  )

  const plain = scratchFolder({
    '.gitignore': 'ignored.md',
    'ignored.md': title,
    'notes.md': title,
    '.worklog/tmp': 'a file',
  })
  expect(await json('related', 'WL-1', '--repo-path', plain)).toMatchObject({
    markdown: expect.stringContaining('`notes.md`'),
    repoMatchCount: 1,
    fullReportPath: null,
  })
  expect(await run('entries')).toMatchObject({
    code: 1,
    stderr: 'Say which project with --project: WL, OTHER.\n',
  })
})

test('rank prints a line for each query, and a dated one sees only its past', async () => {
  const { run } = await installation()
  await run('import', caseFolder('republish'), caseFolder('prior-art'))
  const query = { title: 'Catalogue CSV export and token refresh' }
  const queries = path.join(
    scratchFolder({
      q: [
        { id: 'now', ...query },
        { id: 'then', ...query, createdAt: '2026-01-06' },
      ],
    }),
    'q',
  )
  const ranked = async (...args: string[]) =>
    (await run('rank', '--queries', queries, ...args)).stdout
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line))

  expect(await ranked('--against', 'issues', '--top', '2')).toMatchObject([
    { id: 'now', hits: [{}, {}] },
    {
      id: 'then',
      hits: [{ id: 'REP-1', sourceId: 'REP-1', score: expect.any(Number), shown: true }],
    },
  ])
  expect(await ranked('--against', 'entries', '--top', '1')).toMatchObject([
    { hits: [{ id: 'K001' }] },
    { hits: [] },
  ])
})

test('accounts and members', async () => {
  const { env, run, json } = await installation()
  const addUser = (input: string) =>
    cairn(['user', 'add', 'PM@example.com', '--password-stdin'], { env, input })
  await json('project', 'add', 'SHOP')
  expect(await run('member', 'add', 'pm@example.com', '--role', 'viewer')).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('no account'),
  })
  expect(await addUser('short\n')).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('at least 8'),
  })
  expect(await addUser('long enough\n')).toMatchObject({ code: 0 })
  expect(await addUser('long enough\n')).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('already has an account'),
  })
  expect(await json('member', 'add', 'pm@example.com', '--role', 'contributor')).toEqual({
    project: 'SHOP',
    email: 'pm@example.com',
    role: 'contributor',
  })

  const reset = ['user', 'reset-password', 'pm@example.com']
  expect((await json(...reset)).path).toMatch(/^\/welcome\/.{32}$/)
  expect(await cairn([...reset, '--password-stdin'], { env, input: 'a new one\n' })).toMatchObject({
    code: 0,
    stdout: 'pm@example.com has a new password.\n',
  })
})

test('a taken port and an unwritable data folder get one plain line', async () => {
  const occupant = net.createServer()
  await new Promise<void>((resolve) => occupant.listen(0, '127.0.0.1', resolve))
  onTestFinished(() => void occupant.close())
  const { port } = occupant.address() as net.AddressInfo
  expect(await cairn(['serve', '--port', String(port)])).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/^Port \d+ is already in use\..*\n$/),
  })

  const CAIRN_DATA_DIR = path.join(scratchFolder({ file: '' }), 'file', 'data')
  expect(await cairn(['serve'], { env: { CAIRN_DATA_DIR } })).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/^Cannot write to the data folder .*\n$/),
  })
})

test('check, feedback, verify and proposals', async () => {
  const { run, json } = await installation()
  await json('import', caseFolder('confidence'))
  expect((await json('check', 'change the database schema')).entries[0]).toMatchObject({
    ...{ id: 'K001', title: 'Name the migration tool', kind: 'pattern', score: expect.any(Number) },
    ...{
      guidance: expect.stringContaining('migrations'),
      provenance: { source: 'comparison: cmp-20260203-migrations' },
    },
  })
  expect(await json('feedback', 'K001', 'helped', '--issue', 'C-1')).toMatchObject({
    confidence: 0.95,
    timesApplied: 4,
    status: 'active',
  })
  expect((await run('feedback', 'K001', 'irrelevant', '--issue', 'C-1')).stdout).toMatch(
    /^K001 is left out of issue C-1: .* said “Not relevant”\.\nK001 is active/,
  )
  expect((await run('feedback', 'K001', 'none', '--issue', 'C-1')).stdout).toMatch(/^No answer/)
  for (const [word, verdict] of [
    ['wrong', 'hurt'],
    ['useful', 'helped'],
  ])
    expect(await json('feedback', 'K001', word!, '--issue', 'C-1')).toEqual(
      await json('feedback', 'K001', verdict!, '--issue', 'C-1'),
    )
  expect(await run('feedback', 'K001', 'helped')).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('--issue ID or --comparison ID'),
  })

  expect(await json('verify')).toEqual({ unverified: [], drifted: [], unchecked: ['K001'] })
  await json('project', 'set', 'C', '--repo', gitCheckout({ 'a.md': 'a' }))
  expect(await json('verify')).toMatchObject({
    unverified: [{ id: 'K001', reason: expect.stringContaining('no commit 4be1f07') }],
  })

  await json('import', scratchFolder({ 'knowledge.jsonl': [{ title: 'Unreviewed' }] }), '--review')
  expect(await json('proposals')).toMatchObject([
    { id: 'P1', action: 'create', title: 'Unreviewed', evidence: { place: { line: 1 } } },
  ])
  expect((await json('entries')).map(({ id }: { id: string }) => id)).toEqual(['K002', 'K003'])
})

test('import takes answers, export lists its losses, and patch prints what git applies', async () => {
  const { run, json } = await installation()
  const checkout = gitCheckout(KNOWLEDGE_STORES.rashomon!)
  const folder = scratchFolder({
    'sheet.csv': 'What,Created\nTotals,01/02/2026\n',
    'knowledge.jsonl': [{ title: 'Delta', files: ['a.ts'] }],
  })
  const files = ['sheet.csv', 'knowledge.jsonl'].map((name) => path.join(folder, name))
  expect(await run('import', checkout, ...files, '--column', 'title=What')).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('--date-order'),
  })
  expect(
    await json('import', files[0]!, '--column', 'title=What', '--date-order', 'day-first'),
  ).toMatchObject({ issues: { created: 1 } })

  expect(await json('export', '--format', 'rashomon', '--out', folder)).toMatchObject({
    ...{ format: 'rashomon', entries: 4, issues: 0, files: 1, leftovers: [] },
    losses: expect.arrayContaining([
      { field: 'Files', fate: 'lost', entries: [expect.any(String)] },
    ]),
  })
  fs.writeFileSync(path.join(folder, 'cairn.patch'), (await run('patch')).stdout)
  git(checkout, 'apply', path.join(folder, 'cairn.patch'))
  expect(git(checkout, 'status', '--short')).toBe('?? knowledge/')
})

test('distill queues proposals once, and tells "nothing found" from a failure', async () => {
  const { env, run, json } = await installation()
  const folder = caseFolder('conversation')
  expect(await json('distill', folder, '--project', 'SHOP')).toMatchObject({
    conversations: [
      { id: 'C1', status: 'proposed' },
      { id: 'C2', status: 'nothing-found' },
    ],
    proposals: [{ id: 'P1', action: 'create', conversation: 'C1', confidence: 0.8 }, { id: 'P2' }],
  })
  const input = fs.readFileSync(path.join(folder, 'chat.md'), 'utf8')
  expect((await cairn(['distill', '-'], { env, input })).stdout).toMatch(/^C1 .*nothing is new/)
  expect(await json('import', folder)).toMatchObject({ conversations: { unchanged: 2 } })
  expect(await json('proposals')).toHaveLength(2)

  const server = await startModelServer('openai-compatible')
  onTestFinished(server.stop)
  await json(
    'model',
    'set',
    'small',
    '--provider',
    'openai-compatible',
    '--url',
    server.settings.url,
  )
  expect(
    await run('distill', path.join(folder, 'small-talk.md'), '--distiller', 'model'),
  ).toMatchObject({
    code: 1,
    stdout: expect.stringMatching(/failed\. small at 127.* answered 401/),
    stderr: expect.stringContaining('Sending C2 to small'),
  })
})

test('trackers are connected, published to and disconnected, and a token is made', async () => {
  const [{ env, run, json }, github] = await Promise.all([installation(), startGithub()])
  onTestFinished(github.stop)
  github.isPrivate = false
  github.addIssue('Checkout hangs')
  await run('project', 'add', 'SHOP')
  const connect = ['tracker', 'connect', github.name, '--url', github.url, '--token-stdin']
  await cairn(connect, { env, input: `${GITHUB_TOKEN}\n` })

  expect(await json('tracker', 'sync')).toMatchObject({ issues: 1, public: true, error: null })
  expect((await run('brief', '1', '--publish')).stderr).toContain('Add --allow-public.')
  await json('brief', '1', '--publish', '--allow-public')
  expect(github.comments).toHaveLength(1)
  await json('revert', '1', 'brief')
  expect(github.comments).toEqual([])
  expect((await run('token', 'create', '--role', 'viewer')).stdout).toMatch(/^cairn_\w+\n$/)

  const others = await Promise.all(PROVIDERS.map(standInFor))
  for (const { input } of others) {
    const { name, token, ...options } = input
    const flags = Object.entries(options).flatMap(([flag, value]) => [`--${flag}`, value])
    vi.spyOn(process, 'stdin', 'get').mockReturnValue(Readable.from(token))
    const reply = await json('tracker', 'connect', name, ...flags, '--token-stdin')
    expect(reply).toMatchObject({ name, provider: input.provider })
  }
  const all = await json('tracker', 'sync')
  expect(all).toMatchObject({ issues: 1, public: true, error: null })
  expect(all.connections).toHaveLength(others.length + 1)

  const { name, provider } = others.at(-1)!.input
  others.at(-1)!.setDown(true)
  const failed = await run('tracker', 'sync', '--json')
  expect([failed.code, JSON.parse(failed.stdout).provider]).toEqual([1, provider])
  expect((await run('tracker', 'disconnect')).stderr).toContain('Name the one')
  expect((await run('tracker', 'disconnect', 'NONE')).stderr).toContain('no such connection')
  await json('tracker', 'disconnect', name, '--provider', provider)
  expect((await json('tracker', 'sync')).connections).toHaveLength(others.length)
})
