import { prepare } from './build-steps.mjs'

prepare(process.argv[2] === 'web' ? 'web' : 'cli')
