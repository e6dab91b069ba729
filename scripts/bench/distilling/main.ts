import { meaningsOf, type ReadMeanings } from '@/lib/distill/built-in/roles/meanings'
import type { Transcript } from '@/lib/formats/conversations/transcript'
import { currentEmbedder } from '@/lib/search/embeddings/current-embedder'
import { printTable } from '../figures'
import { fitRoles } from './fit'
import { byWordsAlone, scoreOn, type LabelSet } from './score'
import { labelledSentences } from './sentences'
import { readTexts } from './texts'

type Row = [name: string, sets: LabelSet[], isCounted?: (transcript: Transcript) => boolean]

const OF_SAMPLES: Row[] = [['Tuned on: the samples', ['first', 'second', 'tune', 'samples']]]
const OF_MORE_TEXTS: Row[] = [
  ['Tuned on: 90 more issues', ['third', 'fourth'], ({ issue }) => issue !== undefined],
  ['Tuned on: 24 sessions', ['third', 'fourth'], ({ issue }) => issue === undefined],
  ['Held out: 45 issues', ['fifth']],
]

export async function benchDistilling(samples: string, more?: string): Promise<void> {
  const texts = await readTexts(more ? [samples, more] : [samples])
  const modes: [string, ReadMeanings][] = [['words', byWordsAlone]]
  if (currentEmbedder()) modes.push(['model', meaningsOf])
  const figures = []
  for (const [name, sets, isCounted] of [...OF_SAMPLES, ...(more ? OF_MORE_TEXTS : [])])
    for (const [mode, readMeanings] of modes) {
      const { labelled, proposed, right } = await scoreOn(texts, sets, readMeanings, isCounted)
      const shares = [right / proposed, right / labelled].map((share) => share.toFixed(2))
      figures.push([name, mode, labelled, proposed, right, ...shares])
    }
  printTable('The built-in distiller', [
    ['', 'By', 'Findings', 'Proposals', 'Right', 'Precision', 'Recall'],
    ...figures,
  ])
}

/** It writes the product's weights anew. */
export async function refitRoles(samples: string, more?: string): Promise<void> {
  const embedder = currentEmbedder()
  if (!more || !embedder) throw new Error('Fitting needs --texts, and the default embedding model.')
  await fitRoles(labelledSentences(await readTexts([samples, more])), embedder)
}
