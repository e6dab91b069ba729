// A process of its own, so that parsing never holds up the server and cannot crash it.
import { lowerPriority } from '@/lib/core/own-process'
import { parseDefinitions, parseOutline } from './parse-definitions'
import type { Question } from './read-definitions'

lowerPriority()
process.on('disconnect', () => process.exit())
process.on('message', ({ path, content, wantsOutline }: Question) => {
  const parse = wantsOutline ? parseOutline : parseDefinitions
  void parse(path, content).then((answer) => process.send?.(answer))
})
process.send?.('ready')
