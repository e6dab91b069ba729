// A process of its own, so that parsing never holds up the server and cannot crash it.
import { lowerPriority } from '@/lib/core/own-process'
import { parseDefinitions } from './parse-definitions'

lowerPriority()
process.on('disconnect', () => process.exit())
process.on('message', ({ path, content }: { path: string; content: string }) => {
  void parseDefinitions(path, content).then((definitions) => process.send?.(definitions))
})
process.send?.('ready')
