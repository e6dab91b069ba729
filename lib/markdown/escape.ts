import { oneLine } from '@/lib/core/wording'

const CODE_SPAN = /((?<![`\\])`[^`]+`(?!`))/
/** An underscore inside a word, a lone `~` and an `&` that starts no entity have no effect. */
const ACTIVE_CHARACTER =
  /[\\`*[\]<]|(?<=--)>|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])|~(?=[^~]*~)|&(?=#?\w+;)/gu
/** What a tracker turns into a mention, a reference or a link, though Markdown does not. */
const LOUD = /@\w|#\d|\B!\d|\bgh-\d|:\/\/|\bwww\./i

/**
 * Makes people's text safe inside one line of Markdown: it can open no link, image, tag or
 * comment, and close no emphasis. Code spans stay, since they are inert and mean what they say.
 */
export function inlineText(text: string): string {
  return oneLine(text)
    .split(CODE_SPAN)
    .map((piece, at) => {
      const isInertCode = at % 2 === 1 && !/<!--|-->/.test(piece)
      return isInertCode ? piece : piece.replace(ACTIVE_CHARACTER, '\\$&')
    })
    .join('')
}

/** The same, for the start of a line, where it can also open no heading, list or quotation. */
export function lineText(text: string): string {
  return inlineText(text).replace(/^(\d+(?=[.)])|(?=[#>+=|~-]))/, '$1\\')
}

/** `inlineText`, with each word such as `@name`, `#12` or an address set in code, where it is inert. */
export function quietText(text: string): string {
  if (!LOUD.test(text)) return inlineText(text.replace(/`+/g, '`'))
  // The text's own backticks could pair with the new ones.
  return inlineText(text.replaceAll('`', '')).replace(/[^\s(](?:\S*[^\s.,;:)])?/g, (escaped) => {
    const word = escaped.replace(/\\(.)/g, '$1')
    return LOUD.test(word) ? codeSpan(word) : escaped
  })
}

export function codeSpan(text: string): string {
  const content = text.replace(/[\r\n]+/g, ' ')
  const ticks = '`'.repeat(longestRunOfTicks(content) + 1)
  return content.includes('`') ? `${ticks} ${content} ${ticks}` : `${ticks}${content}${ticks}`
}

export function codeBlock(text: string, language = ''): string {
  const fence = '`'.repeat(Math.max(3, longestRunOfTicks(text) + 1))
  return `${fence}${language}\n${text}\n${fence}`
}

function longestRunOfTicks(text: string): number {
  return (text.match(/`+/g) ?? []).reduce((longest, run) => Math.max(longest, run.length), 0)
}
