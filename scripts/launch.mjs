// Runs `cairn` from a checkout, installing and building first when that is needed.
import { prepare } from './build-steps.mjs'

const args = process.argv.slice(2)
const needsWebBuild = args[0] === 'serve' && !args.includes('--dev') && !args.includes('--help')
prepare(needsWebBuild ? 'web' : 'cli')

await import(new URL('../dist/cli.mjs', import.meta.url).href)
