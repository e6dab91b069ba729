// Whether advice relies on something that is gone.
import type { Drift } from '@/lib/model/anchor'
import { quoteAsText } from '@/lib/ranking/quoting/quote'
import { quoterFor, type Quotable } from '@/lib/ranking/quoting/quote-advice'
import { passagesIn, scorePassages } from '@/lib/ranking/quoting/score-passages'
import { termsOf } from '@/lib/ranking/quoting/wording'
import { findCitations } from './citations'
import { citedWordsIn } from './cited-words'

/** That of a quote in a report. */
const ADVICE_LENGTH = 520

/** What is served of an entry, whatever the issue. Of a file of rules, that is only its guidance. */
export function adviceIn(entry: Quotable): string {
  const [best] = scorePassages(passagesIn(entry.body), termsOf(entry.title))
  if (best?.passage.rule) return entry.guidance
  const quote = quoterFor({ title: entry.title, body: '' })(entry, ADVICE_LENGTH)
  return `${entry.guidance}\n\n${quoteAsText(quote)}`
}

/** Those that are gone, and that the text names. */
export function goneNamedIn<Each extends Pick<Drift, 'name' | 'state'>>(
  markdown: string,
  drift: Each[],
): Each[] {
  const gone = drift.filter(({ state }) => state === 'gone')
  if (gone.length === 0) return []
  const names = findCitations(markdown).map(({ name }) => name)
  return gone.filter(({ name }) =>
    names.some((cited) => endsWith(name, cited) || endsWith(cited, name)),
  )
}

/** `close` is the end of `Engine.close`, but `json` does not name `old.json`. */
function endsWith(whole: string, end: string): boolean {
  if (whole === end || whole.endsWith(`/${end}`)) return true
  return whole.endsWith(`.${end}`) && citedWordsIn(whole, () => true).at(-1)?.definition !== null
}
