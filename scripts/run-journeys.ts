import { spawnSync } from 'node:child_process'
import { findChromium, PLAYWRIGHT } from './find-chromium'

const browser = findChromium()
console.log(`Running the browser journeys in ${browser}.`)

const { status } = spawnSync(process.execPath, [PLAYWRIGHT, 'test', ...process.argv.slice(2)], {
  stdio: 'inherit',
  env: { ...process.env, CAIRN_CHROMIUM: browser },
})
process.exit(status ?? 1)
