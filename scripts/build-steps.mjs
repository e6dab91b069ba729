// Plain JavaScript with no dependencies, because it runs before anything is installed.
import { spawnSync } from 'node:child_process'
import { createHash } from 'node:crypto'
import fs from 'node:fs'
import path from 'node:path'
import { fileURLToPath } from 'node:url'

/**
 * @typedef {object} Step
 * @property {string} doing
 * @property {string[]} inputs Files and folders. The step runs again when they change.
 * @property {string} stamp Lives among the step's outputs, so that it goes when they go.
 * @property {string[]} command
 */

const root = fileURLToPath(new URL('..', import.meta.url))
const tsx = [process.execPath, 'node_modules/tsx/dist/cli.mjs']
const npm = process.env.npm_execpath ? [process.execPath, process.env.npm_execpath] : ['npm']
const shared = ['package-lock.json', 'prisma/schema.prisma', 'tsconfig.json', 'lib']

const INSTALL_FLAGS = [
  '--include=dev',
  '--no-save',
  '--loglevel=error',
  // These steps are the package's own `prepare` script, so they inherit the flags of an install.
  '--ignore-scripts',
  '--global=false',
]

/** @type {Step[]} */
const CLI_STEPS = [
  {
    doing: 'Installing dependencies',
    inputs: ['package-lock.json'],
    stamp: 'node_modules/.cairn-stamp',
    command: [...npm, 'install', ...INSTALL_FLAGS],
  },
  {
    doing: 'Generating the database clients',
    inputs: ['package-lock.json', 'prisma/schema.prisma', 'scripts/generate-clients.ts'],
    stamp: 'lib/db/generated/.cairn-stamp',
    command: [...tsx, 'scripts/generate-clients.ts'],
  },
  {
    doing: 'Building the command line',
    inputs: [...shared, 'scripts/build-cli.ts'],
    stamp: 'dist/.cairn-stamp',
    command: [...tsx, 'scripts/build-cli.ts'],
  },
]

/** @type {Step} */
const WEB_STEP = {
  doing: 'Building the web app',
  inputs: [
    ...shared,
    'app',
    'components',
    'instrumentation.ts',
    'proxy.ts',
    'next.config.ts',
    'scripts/build-web.ts',
  ],
  stamp: '.next/.cairn-stamp',
  command: [...tsx, 'scripts/build-web.ts'],
}

/**
 * Runs the steps whose inputs have changed, and exits if one fails.
 * @param {'cli' | 'web'} target
 */
export function prepare(target) {
  for (const step of target === 'web' ? [...CLI_STEPS, WEB_STEP] : CLI_STEPS) {
    const stampFile = path.join(root, step.stamp)
    const digest = hashInputs(step.inputs)
    if (fs.existsSync(stampFile) && fs.readFileSync(stampFile, 'utf8') === digest) continue
    run(step)
    fs.writeFileSync(stampFile, digest)
  }
}

/** @param {Step} step */
function run({ doing, command: [program = '', ...args] }) {
  // Standard output is left to the command that follows, which may print JSON.
  console.error(`${doing}…`)
  const result = spawnSync(program, args, {
    cwd: root,
    encoding: 'utf8',
    maxBuffer: Infinity,
    env: { ...process.env, NEXT_TELEMETRY_DISABLED: '1' },
  })
  if (result.status === 0) return
  console.error(result.error?.message ?? result.stdout + result.stderr)
  console.error(`${doing} failed; the cause is above.`)
  process.exit(1)
}

/**
 * @param {string[]} inputs
 * @returns {string}
 */
function hashInputs(inputs) {
  const hash = createHash('sha256')
  for (const file of inputs.flatMap(listSourceFiles)) {
    hash.update(file).update(fs.readFileSync(path.join(root, file)))
  }
  return hash.digest('hex')
}

/**
 * @param {string} input
 * @returns {string[]}
 */
function listSourceFiles(input) {
  if (['lib/db/generated', 'lib/testing'].includes(input) || input.endsWith('.test.ts')) return []
  const location = path.join(root, input)
  if (!fs.statSync(location).isDirectory()) return [input]
  return fs
    .readdirSync(location)
    .sort()
    .flatMap((name) => listSourceFiles(`${input}/${name}`))
}
