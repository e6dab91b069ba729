// The benchmarks are bundled as the product is. Under tsx, a call between modules costs several
// times as much, which would be measured in place of the ranker.
import { build } from 'esbuild'
import { spawnSync } from 'node:child_process'

await build({
  entryPoints: [
    'main',
    'preview',
    'large-input',
    'history',
    'learning',
    'load/measure',
    'briefs/main',
    'drift/main',
  ].map((name) => `scripts/bench/${name}.ts`),
  outdir: 'dist/bench',
  outExtension: { '.js': '.mjs' },
  bundle: true,
  format: 'esm',
  platform: 'node',
  packages: 'external',
  logLevel: 'warning',
})
const { status } = spawnSync(process.execPath, ['dist/bench/main.mjs', ...process.argv.slice(2)], {
  stdio: 'inherit',
})
process.exitCode = status ?? 1
