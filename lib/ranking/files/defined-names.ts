import { analyse } from '../analyse'
import { greatestRarity, rarity } from '../statistics'
import { filesWith, type FileIndex, type Finding } from './findings'

interface Mention {
  name: string
  /** What stands before its dot, as in `Ledger.settle`. */
  qualifiers: Set<string>
  isCode: boolean
  isInTitle: boolean
}

/** A pasted log has thousands, and each is looked up. */
const MAX_NAMES = 300
/** A name that more files define points at none of them. */
const MAX_DEFINERS = 20
/** For a name that is written as any other word, and may be just that. */
const PLAIN_WORD = 0.3
/** As with words, the title counts three times. */
const IN_BODY = 1 / 3
const NAME = /(?<![\p{L}\p{N}_$])[\p{L}_$][\p{L}\p{N}_$]+/gu
const QUALIFIER = /([\p{L}\p{N}_$]+)(?:\.|::|#|->)$/u
const IDENTIFIER = /_|\p{Ll}\p{Lu}|\p{Lu}{2}\p{Ll}{2}/u

/** The files that define a name in an issue. A name counts for less the more files use or define it. */
export function findDefiners(index: FileIndex, title: string, body: string): Finding[] {
  return mentionsIn(title, body).flatMap(({ name, qualifiers, isCode, isInTitle }) => {
    const definers = filesWith(index, 'tags', name).filter(({ item }) => item.names.has(name))
    if (definers.length === 0) return []
    const term = index.term(analyse(name)[0]!.term)!
    if (term.isCommon && !isCode) return []
    const rareness = Math.min(rarity(index, term) / greatestRarity(index), 1)
    const prominence = isInTitle ? 1 : IN_BODY
    const strength =
      (prominence * (isCode ? 1 : PLAIN_WORD) * rareness) / Math.sqrt(definers.length)
    return definers.flatMap(({ slot, item }) => {
      const owner = item.names.get(name)!.find((type) => qualifiers.has(type))
      if (owner) return [{ slot, strength: prominence, label: `${owner}.${name}` }]
      return definers.length > MAX_DEFINERS ? [] : [{ slot, strength, label: name }]
    })
  })
}

function mentionsIn(title: string, body: string): Mention[] {
  const text = `${title}\n${body}`
  const mentions = new Map<string, Mention>()
  for (const { 0: name, index: at } of text.matchAll(NAME)) {
    if (!mentions.has(name) && mentions.size === MAX_NAMES) continue
    const mention = mentions.get(name) ?? {
      name,
      qualifiers: new Set(),
      isCode: false,
      isInTitle: at < title.length,
    }
    const [before, after] = [text[at - 1] ?? '', text[at + name.length] ?? '']
    const qualifier = /[.:#>]/.test(before)
      ? QUALIFIER.exec(text.slice(Math.max(at - 60, 0), at))?.[1]
      : undefined
    if (qualifier) mention.qualifiers.add(qualifier)
    mention.isCode ||= /[`.]/.test(before) || /[`(]/.test(after) || IDENTIFIER.test(name)
    mentions.set(name, mention)
  }
  return [...mentions.values()]
}
