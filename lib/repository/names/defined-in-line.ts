// Parsing every version of every file would take hours, so the history is searched by these
// patterns. They find too much, and the parser has the last word on the few names that are cited.

const NAME = String.raw`[\p{L}_$][\p{L}\p{N}_$]{2,99}[?!]?`
const MODIFIERS = String.raw`(?:(?:export|default|declare|abstract|public|protected|private|internal|static|final|sealed|partial|readonly|override|virtual|async|unsafe|extern|pub(?:\(\w+\))?|get|set)\s+)*`
/** Only generated code has longer ones. */
const LONGEST_LINE = 400

const AFTER_KEYWORD = new RegExp(
  String.raw`^\s*${MODIFIERS}(?:(?:const |record )?(?:def|class|function\*?|fn|interface|type|enum|struct|union|trait|module|record|macro_rules!)|func(?: \([^)]*\))?)\s+(?:self\.)?(${NAME})`,
  'u',
)
/** A method has no keyword in most languages. It may have a type before it. */
const METHOD = new RegExp(
  String.raw`^\s*${MODIFIERS}(?:(?!(?:return|await|new|throw|else|yield)\b)[\w.<>[\],?]+ ){0,3}[*#]?(${NAME})(?:<[^(]*>)?\((?:.*[^;,\s])?;?\s*$`,
  'u',
)
const VALUE = new RegExp(
  String.raw`^\s*${MODIFIERS}(?:(?:const|let|var|static|case)\s+(?:mut )?|[\w.<>[\],?]+ )?(?:[\w$]+\.)*#?(${NAME})\s*(?:[:=;](?![=>])|\{ ?get)`,
  'u',
)
/** A member of an enum, or of Go's block of constants. Elsewhere such a line is an imported name. */
const VARIANT = /^\s+(\p{Lu}\w{2,99})(?:\(.*\)| \{)?[,;]?\s*$/u
const HAS_VARIANTS = /\.(?:go|rs|java|cs)$/
const OPENS_BODY = /[{(]\s*$|\{.*\}\s*$/
const HAS_MODIFIER = /^\s*(?:public|protected|private|internal|static|async|abstract)\s/
/** It is not indented, has a modifier, starts with a capital, or is a typed or declared field. */
const IS_SHARED = [
  /^\S/,
  HAS_MODIFIER,
  /^(?: {1,4}|\t)(?:const |case )?\p{Lu}/u,
  /^(?: {1,4}|\t)\w+(?:: .*[^,]| = (?:models|fields|forms|db)\..*| = \w*(?:Column|Field)\(.*)$/,
]
const IS_FUNCTION = /[:=]\s*(?:async\s*)?(?:function\b|lambda\b|(?:\([^()]*\)|\w+)[^=]{0,60}=>)/
const NOT_A_NAME = /^(?:for|while|switch|catch|return|function|super|using|foreach|lock|assert)$/

/** The name that a line of code seems to define. */
export function nameDefinedIn(line: string, path: string): string | null {
  if (line.length > LONGEST_LINE) return null
  const declared = AFTER_KEYWORD.exec(line)?.[1]
  if (declared) return declared
  const hasBareMethods = !/\.(?:pyi?|rb|rake|rs|php|go)$/.test(path)
  const method = hasBareMethods && METHOD.exec(line)?.[1]
  if (method && !NOT_A_NAME.test(method) && (OPENS_BODY.test(line) || HAS_MODIFIER.test(line)))
    return method
  const value = VALUE.exec(line)?.[1] ?? (HAS_VARIANTS.test(path) && VARIANT.exec(line)?.[1])
  // Any other value inside a block is nearly always a local variable.
  return value && (IS_SHARED.some((sign) => sign.test(line)) || IS_FUNCTION.test(line))
    ? value
    : null
}

/** Such as `retry_limit`, `retryLimit`, `RetryLimit` or `RETRIES`: no ordinary word. */
export function isCompound(name: string): boolean {
  return /[\p{L}\p{N}]_+[\p{L}\p{N}]|\p{Ll}\p{N}*\p{Lu}|\p{Lu}{2}\p{Ll}{2}|^\p{Lu}{5,}$/u.test(name)
}

/** The word by which a file or a folder is looked up: its name, up to the first dot. */
export function wordOfPath(path: string): string {
  return /^\.?[^.]*/.exec(path.slice(path.lastIndexOf('/') + 1))![0]
}
