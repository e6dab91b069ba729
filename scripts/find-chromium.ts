import { spawnSync } from 'node:child_process'
import fs from 'node:fs'
import path from 'node:path'
import { chromium } from '@playwright/test'

const NAMES = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable']

export const PLAYWRIGHT = 'node_modules/@playwright/test/cli.js'

/** The Chromium in CAIRN_CHROMIUM or on PATH; failing that, one is installed. */
export function findChromium(): string {
  const chosen = process.env.CAIRN_CHROMIUM
  if (chosen)
    return fs.existsSync(chosen)
      ? chosen
      : fail(`CAIRN_CHROMIUM names ${chosen}, which does not exist.`)
  const found = findInstalled() ?? installDebianPackage() ?? installPlaywrightBuild()
  return (
    found ??
    fail('No Chromium could be found or installed. Install one, or set CAIRN_CHROMIUM to its path.')
  )
}

function findInstalled(): string | undefined {
  const folders = (process.env.PATH ?? '').split(path.delimiter)
  const onPath = NAMES.flatMap((name) => folders.map((folder) => path.join(folder, name)))
  return [...onPath, chromium.executablePath()].find((file) => fs.existsSync(file))
}

/** Preferred where it is possible, because it brings the system libraries that it needs. */
function installDebianPackage(): string | undefined {
  const system = fs.existsSync('/etc/os-release') ? fs.readFileSync('/etc/os-release', 'utf8') : ''
  if (process.getuid?.() !== 0 || !/^ID=debian$/m.test(system)) return undefined
  console.log("No Chromium was found. Installing Debian's chromium package…")
  run('apt-get', ['update', '-qq'])
  run('apt-get', ['install', '-y', '-qq', '--no-install-recommends', 'chromium'])
  return findInstalled()
}

function installPlaywrightBuild(): string | undefined {
  console.log("No Chromium was found. Installing Playwright's build…")
  run(process.execPath, [PLAYWRIGHT, 'install', '--no-shell', 'chromium'])
  return findInstalled()
}

function run(program: string, args: string[]): void {
  const env = { ...process.env, DEBIAN_FRONTEND: 'noninteractive' }
  spawnSync(program, args, { stdio: ['ignore', 'ignore', 'inherit'], env })
}

function fail(message: string): never {
  console.error(message)
  process.exit(1)
}
