#!/usr/bin/env node

// `cairn issues | head` closes the pipe early, which is no error.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code === 'EPIPE') process.exit(0)
  throw error
})

const [name, ...args] = process.argv.slice(2)
// An agent waits for a hook at each file that it reads, so that loads none of the other commands.
if (name === 'hook' && !args.includes('--help') && !args.includes('-h')) {
  const { runHookWith } = await import('./hook/run-hook')
  await runHookWith(args)
} else {
  const [{ delayWasmOptimisation }, { buildProgram }, { reportFailure }] = await Promise.all([
    import('@/lib/core/own-process'),
    import('./program'),
    import('./run-command'),
  ])
  delayWasmOptimisation()
  await buildProgram().parseAsync().catch(reportFailure)
}

export {}
