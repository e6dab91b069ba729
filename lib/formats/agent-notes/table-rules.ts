import { sentencesOf } from '@/lib/markdown/prose'
import type { Block } from './blocks'
import { isForbidding, stanceOf, wordsOf } from './labels'
import { forbids, forceOf, isImperative, isWorthKeeping, plain } from './sentences'
import type { Rule } from './word-rule'

const MAX_ROW_LENGTH = 1500
const MAX_COLUMNS = 8

/** A row is a rule if the table has a column of what not to do, or one of orders. */
export function rulesInTable({ lines }: Block, labels: string[]): Rule[] {
  const [header, , ...rows] = lines.filter(({ text }) => text.length <= MAX_ROW_LENGTH)
  const names = cellsOf(header?.text ?? '')
  const wrong = names.findIndex((name) => isForbidding(name))
  const body = rows.map(({ text }) => cellsOf(text))
  const holdsRules = (name: string, at: number): boolean =>
    /^(?:rule|guideline)s?$/i.test(wordsOf(name)) ||
    body.filter((cells) => forceOf(plain(cells[at] ?? '')) === 'firm').length > body.length / 2
  const main = wrong >= 0 ? wrong : names.findIndex(holdsRules)
  if (main < 0) return []

  return rows.flatMap(({ text: row, line }): Rule[] => {
    const cells = cellsOf(row)
    const opening = cells[main] ?? ''
    const [order] = sentencesOf(plain(opening))
    if (!order || !/[\p{L}`]/u.test(order)) return []
    const others = names.flatMap((name, at) =>
      at !== main && /[\p{L}`]/u.test(cells[at] ?? '')
        ? `- ${wordsOf(name) || 'Do'}: ${cells[at]}`
        : [],
    )
    const subject = main > 0 && !stanceOf(names[0]!) && /\p{L}/u.test(cells[0]!) ? [cells[0]!] : []
    const rule = {
      line,
      labels: [...labels, ...subject],
      opening,
      order,
      text: [opening, ...others].join('\n'),
    }
    if (wrong < 0) return forceOf(order, true) && isWorthKeeping(rule.text) ? [rule] : []
    const label =
      isImperative(order, true) || stanceOf(names[main]!) === 'never' ? names[main]! : 'Avoid'
    return [forbids(order) ? rule : { ...rule, stance: { label, isOwn: true } }]
  })
}

function cellsOf(row: string): string[] {
  const inner = row.trim().replace(/^\||\|$/g, '')
  return inner.split(/(?<!\\)\|/, MAX_COLUMNS).map((cell) => cell.trim().replaceAll('\\|', '|'))
}
