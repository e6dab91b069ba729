import { build } from 'esbuild'
import fs from 'node:fs'

fs.rmSync('dist', { recursive: true, force: true })

await build({
  entryPoints: {
    cli: 'lib/cli/main.ts',
    'definitions-worker': 'lib/repository/definitions/definitions-worker.ts',
    'embedding-worker': 'lib/search/embeddings/embedding-worker.ts',
    'import-worker': 'lib/transfer/importing/import-worker.ts',
    'transcript-worker': 'lib/workflows/agents/transcript-worker.ts',
  },
  outdir: 'dist',
  outExtension: { '.js': '.mjs' },
  bundle: true,
  // Each command loads its own code, so that `cairn --help` does not wait for Prisma.
  splitting: true,
  format: 'esm',
  platform: 'node',
  target: 'node20',
  packages: 'external',
  logLevel: 'warning',
})
