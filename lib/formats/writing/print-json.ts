import { getNodeValue, parseTree, type Node } from 'jsonc-parser'
import { isObject } from '../reading/json'
import { alignLists, isSameJson } from './edit-list'

/** An item or a property, with the position that it had among its siblings; -1 for a new one. */
interface Member {
  text: string
  position: number
}

/** A value as a JSON file. Whatever it shares with the earlier text is kept as written, comments too. */
export function printJson(value: unknown, earlier = ''): string {
  const root = parseTree(earlier, [], { allowTrailingComma: true })
  if (!root) return `${JSON.stringify(value, null, 2)}\n`
  const step = /^[ \t]+(?=")/m.exec(earlier)?.[0] ?? '  '
  const textOf = ({ offset, length }: Node): string => earlier.slice(offset, offset + length)

  function print(inner: unknown, node: Node | undefined, indent: string): string {
    if (node && isSameJson(getNodeValue(node), inner)) return textOf(node)
    const children = node?.children ?? []
    const deeper = indent + step
    if (Array.isArray(inner) && node?.type === 'array') {
      const items = alignLists(children.map(getNodeValue), inner).map((position, at) => ({
        position,
        text: print(inner[at], children[position], deeper),
      }))
      const wasOnOneLine = children.length > 0 && !textOf(node).includes('\n')
      return wasOnOneLine
        ? `[${items.map(({ text }) => text).join(', ')}]`
        : enclose(node, items, indent)
    }
    if (isObject(inner) && node?.type === 'object') {
      const positions = new Map(children.map((pair, at) => [pair.children?.[0]?.value, at]))
      const properties = Object.entries(inner)
        .filter(([, item]) => item !== undefined)
        .map(([key, item]) => {
          const position = positions.get(key) ?? -1
          return {
            position,
            text: `${JSON.stringify(key)}: ${print(item, children[position]?.children?.[1], deeper)}`,
          }
        })
      return enclose(node, properties, indent)
    }
    return JSON.stringify(inner, null, step).replaceAll('\n', `\n${indent}`)
  }

  function enclose(node: Node, members: Member[], indent: string): string {
    const gaps = commentsBetween(node, earlier)
    const lines = members.flatMap(({ text, position }, at) => {
      const comma = at < members.length - 1 ? ',' : ''
      if (position < 0) return text + comma
      return [...gaps[position]!.below, [text + comma, ...gaps[position + 1]!.beside].join(' ')]
    })
    const inside = [...gaps[0]!.beside, ...lines, ...gaps.at(-1)!.below].map(
      (line) => `\n${indent}${step}${line}`,
    )
    const [open, close] = node.type === 'array' ? '[]' : '{}'
    return `${open}${inside.join('')}${inside.length > 0 ? `\n${indent}` : ''}${close}`
  }

  const head = earlier.slice(0, root.offset)
  const tail = earlier.slice(root.offset + root.length)
  return head + print(value, root, '') + tail
}

/** For each gap around a node's children: the comments on the line where it starts, and those further down. */
function commentsBetween(
  { offset, length, children = [] }: Node,
  text: string,
): { beside: string[]; below: string[] }[] {
  const starts = [offset + 1, ...children.map((child) => child.offset + child.length)]
  return starts.map((start, at) => {
    const gap = text.slice(start, children[at]?.offset ?? offset + length - 1)
    const comments = [...gap.matchAll(/\/\/.*|\/\*[^]*?\*\//g)]
    const below = comments.filter(({ index }) => gap.slice(0, index).includes('\n'))
    const beside = comments.filter((comment) => !below.includes(comment))
    return { beside: beside.map(String), below: below.map(String) }
  })
}
