import { expect, test } from 'vitest'
import { withoutOwnOutput } from '@/lib/formats/conversations/own-output'
import { inlineText } from '@/lib/markdown/escape'
import { BLANK_CONTENT } from '@/lib/model/entry'
import type { BriefItem } from './brief-item'
import { recommendationsOf } from './recommendations'

const SURE = { relevance: 'high', length: 1100 }
const UNSURE = { relevance: 'medium' }

const entry = (fields = {}, item = {}) => ({
  ...{ ...SURE, group: 'patterns', hit: { item: { key: 'K011' } }, precautionBeside: () => '' },
  ...{ issueFiles: ['queue.ts'], quote: [] },
  entry: { ...BLANK_CONTENT, key: 'K011', derived: [], missingFiles: [], ...fields },
  ...item,
})
const issue = (outcome: string, item = {}) => ({
  ...{ ...SURE, group: 'similar', hit: { item: { key: 'SHOP-4' } }, issue: { key: 'SHOP-4' } },
  ...{ ending: { outcome }, ...item },
})

const RELATIONS = ['parent', 'child', 'sibling', 'dependency', 'dependent', 'duplicate']
const linesFor = (items: object[]) => recommendationsOf(items as BriefItem[])

const EVERY_WORDING = [
  [],
  [entry()],
  [entry({ timesApplied: 2 })],
  [entry({ validityScope: 'Windows' })],
  [entry({ invalidatedWhen: 'The queue is replaced' })],
  [entry({ signature: 'EADDRINUSE' })],
  [entry({ files: ['lib/queue.ts'] })],
  [entry({}, { precautionBeside: () => 'Count the orphans.' })],
  [entry({}, { situation: 'Workers outlive a stop' })],
  [entry({}, UNSURE)],
  [entry({}, UNSURE), entry({}, UNSURE)],
  ...['open', 'duplicate', 'declined', 'done'].map((outcome) => [issue(outcome)]),
  ...RELATIONS.map((relation) => [issue('open', { relation })]),
  [issue('done', { relation: 'dependency' })],
  [issue('open', UNSURE)],
  [issue('done', UNSURE), issue('done', UNSURE)],
].flatMap(linesFor)

test.each(EVERY_WORDING)('“%s” in a pasted brief is known for Cairn’s own', (line) => {
  const brief = `# Knowledge Brief for SHOP-9\n\n## Recommendations\n\n- ${inlineText(line)}\n`
  expect(withoutOwnOutput(`${brief}Always wait.`)).toBe('Always wait.')
})

test('the reader is sent to a file only if the issue or the quote names it', () => {
  const files = ['lib/log.ts', 'lib/queue.ts', 'lib/stop.ts']
  const quote = [{ type: 'prose', text: 'Drain it in `lib/stop.ts`.' }]
  expect(linesFor([entry({ files }, { quote })])).toEqual([
    'Start from the code that K011 names: `lib/queue.ts`, `lib/stop.ts`.',
  ])
  expect(linesFor([entry({ files }, { issueFiles: [] })])[0]).not.toContain('Start from')
})

test('a finished dependency is not waited for, and filler is left out beside a real line', () => {
  expect(linesFor([entry(), issue('done', { relation: 'dependency' })])).toEqual([
    'Issue SHOP-4 is needed by this issue. It is done, so build on what it left.',
  ])
})
