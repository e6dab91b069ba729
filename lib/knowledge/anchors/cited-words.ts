// The words of one line that may be a file or a definition. Most will turn out to be neither.
import { isCompound, wordOfPath } from '@/lib/repository/names/defined-in-line'

export interface CitedWord {
  /** As it is written, less brackets and line numbers. */
  name: string
  /** The word by which it is looked up. */
  word: string
  /** A path or the end of one. With a definition, the file that it is said to be in. */
  path: string | null
  definition: string | null
  isCalled: boolean
  start: number
  end: number
}

const ADDRESS = /\b[a-z][a-z+]{1,10}:\/\/\S+/g
const PATH =
  /(?<![\w@./[\]~$}-])(?:\.\/)?((?:[\w@.[\]-]{1,100}\/){0,20}[\w@.[\]-]{0,100}\w\]?)(\/?)(?:(?:::?|#)([A-Za-z_][\w.]*\w))?/g
const FILE_NAME = /\.[a-z][a-z0-9]{0,9}$/
/** Without a folder, only these endings tell a file from an object's property. */
const KNOWN_ENDING =
  /\.(?:[cm]?[jt]sx?|json|ya?ml|toml|ini|mdx?|rst|pyi?|rb|go|rs|java|kt|swift|cs|cpp|php|sql|sh|s?css|html|vue|svelte|prisma|exs?|tf|proto)$/
const HYPHENATED = /^[a-z][a-z0-9]*(?:-[a-z0-9]+){2,}$/
const CHAIN =
  /(?<![\p{L}\p{N}_$])[\p{L}_$][\p{L}\p{N}_$]*(?:(?:\.|::|#|->|\(\)\.)[\p{L}_$][\p{L}\p{N}_$]*)*/gu
/** As in `(*Pool).Drain`. */
const GO_RECEIVER = /\(\*(\p{Lu}\w{0,99})\)\./gu
/** In Ruby it is a part of the name, and elsewhere it is not. */
const MARK = /^[?!](?=[`( ]|$)/
const OPENED_WITH = /\b(async )?with (?:\w+\.)*(\p{Lu}\w+)\(/gu

/** Plain words count only in code, where `isCode` says that a place is. */
export function citedWordsIn(line: string, isCode: (at: number) => boolean): CitedWord[] {
  const words: CitedWord[] = []
  const blank = (text: string): string => ' '.repeat(text.length)
  const text = line.replace(ADDRESS, blank)
  const rest = text.replace(PATH, (whole, path: string, slash, definition, start: number) => {
    const isPath = path.includes('/')
      ? FILE_NAME.test(path) || isCode(start)
      : KNOWN_ENDING.test(path) || (line[start - 1] === '`' && HYPHENATED.test(path) && !slash)
    if (!isPath) return whole
    const place = { path, start, end: start + whole.length, isCalled: false }
    words.push({ ...place, name: path, word: wordOfPath(path), definition: null })
    if (definition && !/^L\d/.test(definition))
      words.push({ ...place, name: whole, word: definition.split('.').at(-1), definition })
    return blank(whole)
  })

  const chains = rest.replace(GO_RECEIVER, '   $1.')
  for (const { 0: chain, index: start } of chains.matchAll(CHAIN)) {
    const end = start + chain.length
    const parts = chain.split(/\(\)\.|\.|::|#|->/)
    for (const [at, word] of parts.entries()) {
      const owner = /^\p{Lu}.*\p{Ll}/u.test(parts[at - 1] ?? '') ? parts[at - 1] : null
      const isCalled = at === parts.length - 1 && rest[end] === '('
      const counts =
        isCode(start) ||
        (isCalled && rest[end + 1] === ')') ||
        (/^\P{Lu}/u.test(word) && isCompound(word))
      if (!counts || word.length < 3 || word.length > 100) continue
      const name = owner ? `${owner}.${word}` : word
      const cited = { name, word, path: null, definition: name, isCalled, start, end }
      const mark =
        at === parts.length - 1 && isCode(start) && MARK.exec(rest.slice(end, end + 2))?.[0]
      const variable = !owner && isCalled && !isCompound(word) && parts[at - 1]
      words.push(cited)
      if (mark)
        words.push({
          ...cited,
          name: name + mark,
          word: word + mark,
          definition: name + mark,
          isCalled: true,
        })
      // A variable is often named after its type, which tells whose `pool.drain()` is.
      if (variable)
        words.push({
          ...cited,
          name: `${variable}.${word}`,
          definition: `${typeNamed(variable)}.${word}`,
        })
    }
  }
  // Python's `with` calls a method that the text never names.
  for (const { 0: whole, 1: isAsync, 2: owner, index: start } of rest.matchAll(OPENED_WITH)) {
    const word = isAsync ? '__aenter__' : '__enter__'
    const name = `${owner}.${word}`
    words.push({
      name,
      word,
      path: null,
      definition: name,
      isCalled: true,
      start,
      end: start + whole.length,
    })
  }
  return words
}

function typeNamed(variable: string): string {
  return variable.replace(/(?:^|_)(\p{L})/gu, (_, letter: string) => letter.toUpperCase())
}
