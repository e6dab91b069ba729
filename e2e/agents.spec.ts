import { exec, spawnSync } from 'node:child_process'
import fs from 'node:fs'
import { promisify } from 'node:util'
import { expect } from '@playwright/test'
import { parse as parseYaml } from 'yaml'
import { connectTracker } from '@/lib/issues/trackers/connect-tracker'
import { trackerSchema } from '@/lib/issues/trackers/tracker-schemas'
import { caseFolder, scratchFolder } from '@/lib/testing/files'
import { GITHUB_TOKEN, startGithub } from '@/lib/testing/github-server'
import { connectAgent, TRANSPORTS } from '@/lib/testing/mcp-clients'
import { addEntry, entryOf, newProject, newToken } from '@/lib/testing/projects'
import { button, clipboard, open, test } from './fixtures'

function run(command: string, env: object, input = '') {
  const running = promisify(exec)(command, { env: { ...process.env, ...env } })
  running.child.stdin!.end(input)
  return running
}

for (const transport of TRANSPORTS) {
  test(`over ${transport}, what an agent proposes is served once it is approved`, async ({
    visit,
    server,
  }) => {
    const access = await newProject(caseFolder('prior-art'))
    const lead = await visit(access, 'lead', 'connect')
    await lead.getByLabel('Token’s name').fill('Editor')
    await button(lead, 'Create token').click()
    const token = await lead.getByText(/^cairn_\w+$/).innerText()
    const agent = await connectAgent({ transport, generation: 'new', token, origin: server.url })

    const known = await entryOf(access, 'K001')
    expect(await agent.call('get_brief', { issue: '71' })).toContain(known.title)
    const title = 'Thumbnails are resized in the upload worker'
    const content = { title, guidance: 'Resize thumbnails in the worker, not in the request.' }
    await agent.call('propose', { action: 'create', content, reason: 'Requests timed out.' })
    await agent.call('give_feedback', { id: 'K001', verdict: 'helped', issue: '71' })
    const briefed = () => agent.call('get_brief', { text: 'Resize thumbnails on upload' })
    expect(await briefed()).not.toContain(title)

    const page = await visit(access, 'reviewer', 'review')
    await expect(page.getByRole('region', { name: 'Proposal', exact: true })).toContainText(
      'Editor (agent)',
    )
    await button(page, /^Approve/)
      .first()
      .click()
    await expect.poll(briefed).toContain(title)

    await open(page, `/projects/${access.project.key}/review/feedback`)
    await button(page, 'Confirm').click()
    await expect(page.getByText('No feedback is waiting')).toBeVisible()
    expect((await entryOf(access, 'K001')).confidence).toBeGreaterThan(known.confidence)

    lead.once('dialog', (question) => question.accept())
    await button(lead, 'Revoke Editor').click()
    await expect(button(lead, 'Revoke Editor')).toBeHidden()
    expect(await briefed().catch(String)).toContain('revoked')
    await agent.close()
  })
}

test('the hook and the workflow run as they are copied from the page', async ({ visit }) => {
  const [access, github] = await Promise.all([newProject(), startGithub()])
  github.addIssue('CSV export of the catalogue times out', { state: 'closed' })
  const { name, url } = github
  await connectTracker(access, trackerSchema.parse({ name, url, token: GITHUB_TOKEN }))
  const { token: CAIRN_TOKEN } = await newToken(access, 'contributor')
  const page = await visit(access, 'contributor', 'connect')

  await button(page, 'Copy settings for Claude Code hook').click()
  const hook = JSON.parse(await clipboard(page)).hooks.SessionEnd[0].hooks[0].command
  // It needs nothing but Node.js, and has no character that sh, cmd or PowerShell would act on.
  expect(hook).toMatch(/^node -e "[^"$`%!\\]+" [\w:/.-]+$/)
  const PATH = scratchFolder()
  fs.symlinkSync(process.execPath, `${PATH}/node`)
  const ended = (file: string) =>
    JSON.stringify({ transcript_path: `${caseFolder('conversation')}/${file}` })
  await run(hook, { PATH, CAIRN_TOKEN }, ended('chat.md'))
  await run(hook, { PATH, CAIRN_TOKEN }, ended('nothing was said.jsonl'))
  await expect(run(hook, { PATH, CAIRN_TOKEN: 'wrong' }, ended('chat.md'))).rejects.toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/^Cairn: .*token/),
  })

  await button(page, 'Copy settings for cairn hook').click()
  const { command } = JSON.parse(await clipboard(page)).hooks.SessionStart[0].hooks[0]
  await addEntry(access, { title: 'Export in pages' })
  const started = JSON.stringify({ hook_event_name: 'SessionStart', source: 'startup' })
  const told = await run(command.replace('cairn', 'node dist/cli.mjs'), { CAIRN_TOKEN }, started)
  expect(told.stdout, told.stderr).toContain('Export in pages')

  await button(page, 'Copy settings for GitHub Actions').click()
  const [step] = parseYaml(await clipboard(page)).jobs.publish.steps
  await run(step.run, {
    CAIRN_TOKEN,
    NUMBER: github.addIssue('Catalogue export to CSV times out').number,
  })
  expect(github.comments).toHaveLength(1)

  await open(page, `/projects/${access.project.key}/conversations`)
  await expect(page.getByText(/\d proposals?/)).toBeVisible()
  github.stop()
})

test('a hook that sends the transcript with jq and curl works too', async ({ server }) => {
  test.skip(spawnSync('jq', ['--version']).status !== 0, 'It needs jq.')
  const access = await newProject()
  const { token } = await newToken(access, 'contributor')
  const command = `gzip -c "$(jq -r .transcript_path)" | curl -sS --fail-with-body --data-binary @- -H "Authorization: Bearer $CAIRN_TOKEN" ${server.url}/api/v1/projects/${access.project.key}/conversations`
  const input = JSON.stringify({ transcript_path: `${caseFolder('conversation')}/chat.md` })
  const { stdout } = await run(command, { CAIRN_TOKEN: token }, input)
  expect(JSON.parse(stdout).conversations).toHaveLength(1)
})
