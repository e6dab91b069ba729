import { oneLine, shorten } from '@/lib/core/wording'

const SIGNATURE_LENGTH = 200
const ERROR_TEXT =
  /\b(?:\w{0,60}(?:Error|Exception)|ERROR|FATAL|FAIL(?:ED)?|ERR!?|error(?:\[\w+\])?|fatal|panic):? \S|\bE[A-Z]{4,}\b(?<!EXAMPLES?|EVIDENCE|EVERY\w*|EXACTLY|EXPECTED)|: (?:command )?not found|: [Pp]ermission denied|[Nn]o such file or directory/
/** In prose, "error" is a word like any other. */
const PASTED =
  /^\W{0,4}(?:(?:[\w.]{0,80}(?:Error|Exception)|error(?:\[\w+\])?|fatal|panic):|ERROR|FATAL|FAIL|npm (?:ERR!|error))/
/** Many a tool's message has no such mark, and is known by what leads up to it. */
const ANNOUNCED =
  /\b(?:says|getting|throws|(?:fail|die|crash|abort|stop|exit)(?:s|es|ed|ing)? with):? `([^`\s]+(?: [^`\s]+){2,30})`/i

/** An error's own words in what a person wrote: quoted, in a code block, or on a line of their own. */
export function errorInSpeech(text: string): string {
  const quoted = text.split(/`+/).filter((_, at) => at % 2 === 1)
  const pasted = text.split('\n').filter((line) => PASTED.test(line.trim()))
  const inProse =
    /[ "]((?:\w{0,60}(?:Error|Exception)|ERROR|fatal): [^"`\n]*[^"`\n.])/.exec(text)?.[1] ?? ''
  const marked = errorInOutput([...quoted, ...pasted, inProse].join('\n'))
  return marked || shorten(ANNOUNCED.exec(text)?.[1] ?? '', SIGNATURE_LENGTH)
}

export function errorInOutput(text: string): string {
  const line = text.split('\n').find((one) => ERROR_TEXT.test(one))
  return shorten(oneLine(line ?? ''), SIGNATURE_LENGTH)
}
