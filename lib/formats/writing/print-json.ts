import { getNodeValue, parseTree, type Node } from 'jsonc-parser'
import { isObject } from '../reading/json'
import { alignLists, isSameJson } from './edit-list'

/** A value as a JSON file. Whatever it shares with the file's earlier text is kept as written. */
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
      const positions = alignLists(children.map(getNodeValue), inner)
      const items = inner.map((item, at) => print(item, children[positions[at]!], deeper))
      const wasOnOneLine = children.length > 0 && !textOf(node).includes('\n')
      return wasOnOneLine ? `[${items.join(', ')}]` : enclose('[', items, ']', indent)
    }
    if (isObject(inner) && node?.type === 'object') {
      const nodes = new Map(children.map((pair) => [pair.children?.[0]?.value, pair.children?.[1]]))
      const properties = Object.entries(inner)
        .filter(([, item]) => item !== undefined)
        .map(([key, item]) => `${JSON.stringify(key)}: ${print(item, nodes.get(key), deeper)}`)
      return enclose('{', properties, '}', indent)
    }
    return JSON.stringify(inner, null, step).replaceAll('\n', `\n${indent}`)
  }

  function enclose(open: string, items: string[], close: string, indent: string): string {
    const lines = items.map((item) => indent + step + item)
    return items.length > 0 ? `${open}\n${lines.join(',\n')}\n${indent}${close}` : open + close
  }

  const [head, tail] = [earlier.slice(0, root.offset), earlier.slice(root.offset + root.length)]
  return head + print(value, root, '') + tail
}
