import { eachLine } from '@/lib/markdown/outline'
import { isCompound } from '@/lib/repository/names/defined-in-line'

export interface NewName {
  /** As the entry writes it. */
  name: string
  successor: string
  isPath: boolean
}

interface Rule {
  pattern: string
  /** An ordinary word, such as `settle`, is a name only where it is set as code. */
  isPlain: boolean
  replace(found: string): string
}

const LETTER = String.raw`\p{L}\p{N}_$`
const MEMBER = String.raw`(?:\(\)\.|\)?\.|::|#|->)`
/** Not the end of a longer path or an address, nor the start of one. */
const PATH = [
  String.raw`(?<=(?:^|[^${LETTER}@./~-])(?:\./)?)`,
  String.raw`(?![${LETTER}-]|[./][${LETTER}])`,
]
/** Not a part of a longer name or a path, nor a member of some other type. */
const NAME = [
  String.raw`(?<![${LETTER}/]|[${LETTER}]-|(?<![${LETTER}])\p{Lu}[${LETTER}]{0,99}\p{Ll}\p{N}*${MEMBER})`,
  String.raw`(?![${LETTER}]|[-/][${LETTER}]|\.(?:[cm]?[jt]sx?|py|rb|go|rs|java|cs|php|md)\b)`,
]

/** Replaces whole names, in one pass. `isCode` says that all of the text is code, and no Markdown. */
export function replaceNames(text: string, names: NewName[], isCode = false): string {
  if (names.length === 0) return text
  const rules = names.toSorted((a, b) => b.name.length - a.name.length).map(ruleOf)
  const any = new RegExp(rules.map(({ pattern }) => `(${pattern})`).join('|'), 'gu')
  const lines = Array.from(eachLine(text), ({ start, end, isFenced }) => {
    const line = text.slice(start, end)
    return line.replace(any, (found: string, ...rest: unknown[]) => {
      const rule = rules[rest.findIndex((group) => group !== undefined)]!
      const at = Number(rest[rules.length])
      const isInSpan = (): boolean => line.slice(0, at).split('`').length % 2 === 0
      const isName =
        !rule.isPlain || isCode || isFenced || line[at + found.length] === '(' || isInSpan()
      return isName ? rule.replace(found) : found
    })
  })
  return lines.join('')
}

function ruleOf({ name, successor, isPath }: NewName): Rule {
  const [, file = '', cited = name] = /^(.+\.\w+(?:::?|#))(.+)$/.exec(name) ?? []
  if (isPath || (file && successor.endsWith(cited) && /[:#]/.test(successor)))
    return { pattern: PATH.join(escaped(name)), isPlain: false, replace: () => successor }

  // In `pool.drain`, the first part is a variable, whatever its type is called now.
  const [parts, newParts] = [
    cited.split('.'),
    successor.split('.').slice(/^\p{Ll}.*\./u.test(cited) ? -1 : 0),
  ]
  const pattern = parts.map(escaped).join(MEMBER)
  return {
    pattern: file ? PATH.join(escaped(file) + pattern) : NAME.join(pattern),
    isPlain: !file && parts.length === 1 && !isCompound(name),
    // The successor gives the last parts, and what stands between them stays as it is written.
    replace(found) {
      const pieces = found.slice(file.length).split(new RegExp(`(${MEMBER})`))
      const renewed = pieces.map((piece, at) =>
        at % 2 === 0 ? (newParts.at((at - pieces.length - 1) / 2) ?? piece) : piece,
      )
      return file + renewed.join('')
    },
  }
}

function escaped(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&')
}
