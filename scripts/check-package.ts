// Installs Cairn outside the checkout, as a user would, and has it do its main job:
// npm run check:package -- [--git]
import assert from 'node:assert/strict'
import { execFileSync } from 'node:child_process'
import fs from 'node:fs'
import os from 'node:os'
import path from 'node:path'
import { pathToFileURL } from 'node:url'
import { appRoot } from '@/lib/core/app-root'
import { startServer } from './start-server'

const STORE = path.join(appRoot(), 'lib', 'testing', 'cases', 'prior-art')

const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'cairn-package-'))
const program = path.join(folder, 'bin', 'cairn')
Object.assign(process.env, {
  CAIRN_DATA_DIR: path.join(folder, 'data'),
  DATABASE_URL: '',
  CAIRN_EMBEDDINGS: 'off',
  ONNXRUNTIME_NODE_INSTALL: 'skip',
})

try {
  install(process.argv.includes('--git') ? `git+${pathToFileURL(appRoot()).href}` : pack())
  cairn('import', STORE, '--project', 'SHOP')
  const { token } = JSON.parse(cairn('token', 'create', '--role', 'contributor', '--json')) as {
    token: string
  }
  const server = await startServer([program], folder)
  await publishAndBrowse(server.url, token).finally(server.stop)
  assert.match(cairn('issues', '--json'), /<!-- cairn:prior-art -->/)
  console.log('The installed package imports, serves and publishes.')
} finally {
  fs.rmSync(folder, { recursive: true, force: true })
}

function pack(): string {
  const name = run('npm', ['pack', appRoot(), '--silent']).trim()
  return path.join(folder, name)
}

function install(source: string): void {
  run('npm', [
    'install',
    '--global',
    // Without it, npm links a git URL's package to a clone that it then deletes (npm/cli#4148).
    '--install-links',
    '--prefix',
    folder,
    '--prefer-offline',
    '--loglevel=error',
    source,
  ])
}

async function publishAndBrowse(url: string, token: string): Promise<void> {
  const [{ id }] = JSON.parse(cairn('issues', '--json')) as [{ id: string }]
  await read(`${url}/api/v1/projects/SHOP/issues/${encodeURIComponent(id)}/publications`, {
    method: 'POST',
    headers: { Authorization: `Bearer ${token}`, 'Content-Type': 'application/json' },
    body: JSON.stringify({ kind: 'prior-art' }),
  })
  const page = await read(url)
  assert.match(page, /Create the admin/)
  const assets = page.match(/\/_next\/static\/[^"\\]+/g) ?? assert.fail('The page has no assets')
  for (const asset of new Set(assets)) await read(url + asset)
}

async function read(address: string, request?: RequestInit): Promise<string> {
  const response = await fetch(address, request)
  const text = await response.text()
  assert.ok(response.ok, `${address} answered ${response.status}: ${text.slice(0, 500)}`)
  return text
}

function cairn(...args: string[]): string {
  return run(program, args)
}

function run(command: string, args: string[]): string {
  return execFileSync(command, args, { cwd: folder, encoding: 'utf8' })
}
