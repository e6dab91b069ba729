import { unique } from '@/lib/core/lists'
import { findPaths } from '@/lib/markdown/prose'
import { STOP_WORDS, wordSet } from '../word-lists'

/** Technologies and component types that people write in lower case, so their shape says nothing. */
const KNOWN_TERMS = wordSet(`
  android angular api auth aws azure button cache cli cookie cors cron css csv dashboard database
  dialog django docker dropdown electron endpoint eslint form git github golang graphql grid grpc
  hook html http ios java javascript jest json jwt kafka kotlin kubernetes linux menu middleware
  migration modal mongodb mysql nginx node npm oauth playwright postgres postgresql prisma python
  queue rails react redis redux router ruby rust schema sidebar sql sqlite stripe supabase svelte
  swift tailwind terraform typescript vite vitest vue webhook webpack websocket worker xml yaml
  zod zustand
`)

const WORD = /[\p{L}\p{N}]+(?:[._'-][\p{L}\p{N}]+)*(?:\+\+|#)?/gu
const HAS_TECHNICAL_SHAPE = /^.+\p{Lu}|\p{L}\d|[\p{L}\d]{2}[._]\p{L}|[+#]$/u
/** A capital after a word, not after a full stop or at the start of a line, marks a name. */
const NAME_IN_SENTENCE = /(?<=[\p{L}\d,] )\p{Lu}[\p{L}\d]+/gu

/** A text's words in lower case, less stop words. A hyphenated one comes whole and in parts. */
export function plainWords(text: string): string[] {
  const words = (text.toLowerCase().match(WORD) ?? []).flatMap((word) => [word, ...word.split('-')])
  return unique(words).filter((word) => !STOP_WORDS.has(word))
}

/**
 * Technology names, component names and file paths, in lower case. The source systems leave
 * spotting them to a language model; here it goes by their shape, their markup and a short list.
 */
export function technicalTerms(text: string): string[] {
  const paths = findPaths(text)
  const pathSet = new Set(paths)
  const prose = text.replace(/[\w@./[\]-]+/g, (run) =>
    pathSet.has(findPaths(run)[0] ?? '') ? ' ' : run,
  )
  const inCode = (prose.match(/`[^`\n]+`/g) ?? []).flatMap((span) => span.match(WORD) ?? [])
  const shaped = (prose.match(WORD) ?? []).filter(
    (word) => HAS_TECHNICAL_SHAPE.test(word) || KNOWN_TERMS.has(word.toLowerCase()),
  )
  const terms = [...shaped, ...(prose.match(NAME_IN_SENTENCE) ?? []), ...inCode, ...paths]
  return unique(terms.map((term) => term.toLowerCase())).filter((term) => !STOP_WORDS.has(term))
}
