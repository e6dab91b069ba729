import { execFileSync } from 'node:child_process'
import path from 'node:path'
import { parseArgs } from 'node:util'
import { messageOf } from '@/lib/core/app-error'
import { appRoot } from '@/lib/core/app-root'
import { benchAbstaining } from './abstaining'
import { benchSimilar } from './chance/similar'
import { benchChanges } from './changes/report'
import { readCorpus, type Corpus } from './corpus'
import { benchDistilling, refitRoles } from './distilling/main'
import { printTable } from './figures'
import { benchFiles } from './files/report'
import { Model, modesOf, type Mode } from './library'
import { benchLoad } from './load/report'
import type { PreviewFigures } from './preview'
import { benchQuality } from './quality'
import { benchRules } from './rules'
import { benchSpeed } from './speed'
import { benchWeights } from './weights'

const { values: options, positionals: folders } = parseArgs({
  allowPositionals: true,
  options: {
    only: { type: 'string' },
    files: { type: 'string' },
    repository: { type: 'string', default: appRoot() },
    samples: { type: 'string' },
    texts: { type: 'string' },
    briefs: { type: 'string' },
    drift: { type: 'string' },
    checkouts: { type: 'string' },
    postgres: { type: 'string' },
  },
})

const PARTS: Record<string, () => Promise<void> | void> = {
  quality: () => onCorpora(benchQuality),
  speed: () => benchSpeed(),
  preview: benchPreview,
  load: () => benchLoad(options.postgres),
  'large-input': () => runScript('large-input'),
  files: () => {
    const { files, checkouts, samples } = options
    if (!files || !checkouts)
      throw new Error(
        'Name the folder of issues with --files, and of repositories with --checkouts.',
      )
    return benchFiles(folders.map(readCorpus), { files, checkouts, samples })
  },
  changes: () =>
    onCorpora((corpora, modes) => {
      const { checkouts = needCheckouts(), samples, files } = options
      return benchChanges(corpora, modes, { checkouts, samples, files })
    }),
  history: () => runScript('history', options.repository),
  drift: () => benchDrift('labels'),
  replay: () => benchDrift('replay'),
  applies: () => runScript('drift/main', 'applies', '', options.checkouts ?? needCheckouts()),
  weights: () => onCorpora(benchWeights),
  abstaining: () => onCorpora(benchAbstaining),
  briefs: benchBriefs,
  similar: () =>
    onCorpora((corpora, modes) => benchSimilar(corpora, modes, options.samples ?? needSamples())),
  learning: () => runScript('learning', options.checkouts ?? needCheckouts()),
  rules: () => benchRules(options.checkouts ?? needCheckouts()),
  distilling: () => benchDistilling(options.samples ?? needSamples(), options.texts),
  roles: () => refitRoles(options.samples ?? needSamples(), options.texts),
}

main().catch((error: unknown) => {
  console.error(messageOf(error))
  process.exitCode = 1
})

async function main(): Promise<void> {
  const possible = Object.keys(PARTS)
    .filter((name) => !['briefs', 'similar', 'distilling'].includes(name) || options.samples)
    .filter((name) => name !== 'roles')
    .filter((name) => name !== 'files' || options.files)
    .filter((name) => !['drift', 'replay'].includes(name) || options.drift)
    .filter(
      (name) => !['changes', 'learning', 'applies', 'rules'].includes(name) || options.checkouts,
    )
  const names = options.only?.split(',') ?? possible
  if (names.some((name) => !(name in PARTS)))
    throw new Error(`--only takes some of: ${Object.keys(PARTS).join(',')}`)
  for (const name of names) await PARTS[name]!()
}

async function onCorpora(
  bench: (corpora: Corpus[], modes: Mode[]) => Promise<void>,
): Promise<void> {
  if (folders.length === 0)
    throw new Error('Name one or more corpus folders: npm run bench -- FOLDER...')
  await bench(folders.map(readCorpus), modesOf(await Model.load()))
}

function needSamples(): never {
  throw new Error('Name the folder of samples with --samples.')
}

function needCheckouts(): never {
  throw new Error('Name the folder of repositories with --checkouts.')
}

/** In a process of its own. */
function runScript(name: string, ...args: string[]): void {
  const script = path.join(appRoot(), 'dist', 'bench', `${name}.mjs`)
  execFileSync(process.execPath, [script, ...args], { stdio: 'inherit' })
}

function benchBriefs(): void {
  const { samples = needSamples(), briefs = '', checkouts = '' } = options
  runScript('briefs/main', samples, briefs, checkouts)
}

function benchDrift(part: 'labels' | 'replay'): void {
  if (!options.drift) throw new Error('Name the folder of labels with --drift.')
  runScript('drift/main', part, options.drift, options.checkouts ?? needCheckouts())
}

function benchPreview(): void {
  const script = path.join(appRoot(), 'dist', 'bench', 'preview.mjs')
  const [small, large] = [10_000, 100_000].map((size) => {
    const printed = execFileSync(process.execPath, [script, String(size)])
    return JSON.parse(String(printed)) as PreviewFigures
  })
  const names: Record<keyof PreviewFigures, string> = {
    medianMs: 'Three outputs, median ms',
    p95Ms: 'Three outputs, p95 ms',
    afterEditMs: 'The same after relabelling, median ms',
    warmUpSeconds: 'Warming after a restart, seconds',
    slowestPageWhileWarmingMs: 'Slowest page meanwhile, ms',
    peakMegabytes: 'The server’s peak memory, MB',
  }
  printTable('Previews', [
    ['', '10,000 issues', '100,000 issues', 'Ratio'],
    ...(Object.keys(names) as (keyof PreviewFigures)[]).map((figure) => [
      names[figure],
      small![figure].toFixed(0),
      large![figure].toFixed(0),
      (large![figure] / small![figure]).toFixed(1),
    ]),
  ])
}
