import { isMap, isSeq, parse, stringify, type ParsedNode } from 'yaml'
import type { JsonObject } from '../format'
import { isObject } from '../reading/json'
import { UnreadableError } from '../reading/unreadable-error'
import { parseYaml, plainValue } from '../reading/yaml'
import { alignLists, isSameJson } from './edit-list'

/** One pair of a map, or one item of a list, as it stands in the text. */
interface Member {
  start: number
  node: ParsedNode | null
  value: unknown
}

/** A value as YAML. Whatever it shares with the earlier text is kept as written, comments too. */
export function printYaml(value: JsonObject, earlier?: string): string {
  try {
    const edited = earlier === undefined ? null : edit(earlier, value)
    // An edit can change what an alias stands for, so the result has to prove itself.
    if (edited !== null && isSameJson(readYaml(edited), value)) return edited
  } catch (error) {
    if (!(error instanceof UnreadableError)) throw error
  }
  return fresh(value)
}

export function readYaml(text: string): unknown {
  const yaml = parseYaml(text, () => {})
  return yaml.document.contents && plainValue(yaml.document.contents, yaml)
}

/** Written so that the YAML 1.1 parsers of other languages read the same. */
function fresh(value: unknown): string {
  const text = stringify(value, { lineWidth: 0, aliasDuplicateObjects: false, compat: 'yaml-1.1' })
  // Some odd runs of blank space do not survive a block scalar.
  if (isSameJson(parse(text), value)) return text
  return stringify(value, {
    lineWidth: 0,
    defaultStringType: 'QUOTE_DOUBLE',
    doubleQuotedAsJSON: true,
  })
}

/** Where the comment lines that stand right above a member begin. They go where it goes. */
function startOfComments(text: string, memberStart: number, newline: string): number {
  let start = memberStart
  for (;;) {
    const above = text.lastIndexOf('\n', start - newline.length - 1)
    if (above < 0 || !text.startsWith(`${newline}#`, above) || above + newline.length >= start)
      return start
    start = above + newline.length
  }
}

function edit(earlier: string, value: JsonObject): string | null {
  const { document, text } = parseYaml(earlier, () => {})

  /** A block collection's text, from its first member up to `end`; null if it is not one. */
  function reprint(
    node: ParsedNode | null,
    before: unknown,
    after: unknown,
    end: number,
  ): string | null {
    const pairs = pairUp(node, before, after)
    if (!pairs) return null
    const { members, wanted } = pairs
    const first = members[0]!.start
    const newline = `\n${' '.repeat(first - text.lastIndexOf('\n', first - 1) - 1)}`
    const commentStartOf = (at: number): number =>
      at > 0 ? startOfComments(text, members[at]!.start, newline) : first
    const endOf = (at: number): number =>
      at + 1 < members.length ? text.lastIndexOf('\n', commentStartOf(at + 1)) : end

    const chunks = wanted.map(({ position, value: next, alone }) => {
      const member = members[position]
      const rewritten = fresh(alone).replace(/\n$/, '').replaceAll('\n', newline)
      if (!member) return rewritten
      if (isSameJson(member.value, next)) return text.slice(member.start, endOf(position))
      const inner = reprint(member.node, member.value, next, endOf(position))
      if (inner !== null) return text.slice(member.start, member.node!.range[0]) + inner
      const valueEnd = text.slice(0, member.node?.range[1]).trimEnd().length
      return rewritten + text.slice(Math.min(valueEnd, endOf(position)), endOf(position))
    })
    const gap = /\s*$/.exec(text.slice(Math.max(first, end - 100), end))![0]
    const comments = wanted.map(({ position }) =>
      position > 0 ? text.slice(commentStartOf(position), members[position]!.start) : '',
    )
    return (
      chunks
        .map((chunk, at) => comments[at] + chunk)
        .join(newline)
        .trimEnd() + gap
    )
  }

  function pairUp(
    node: ParsedNode | null,
    before: unknown,
    after: unknown,
  ): { members: Member[]; wanted: { position: number; value: unknown; alone: unknown }[] } | null {
    if (
      isSeq(node) &&
      !node.flow &&
      Array.isArray(before) &&
      Array.isArray(after) &&
      after.length
    ) {
      const members = (node.items as ParsedNode[]).map((item, at) => ({
        start: text.lastIndexOf('-', item.range[0] - 1),
        node: item,
        value: before[at],
      }))
      const positions = alignLists(before, after)
      const wanted = after.map((item, at) => ({
        position: positions[at]!,
        value: item,
        alone: [item],
      }))
      return { members, wanted }
    }
    if (!isMap(node) || node.flow || !isObject(before) || !isObject(after)) return null
    const keys = node.items.map(({ key }) => String(key))
    const members = node.items.map(({ key, value: item }, at) => ({
      start: key?.range[0] ?? node.range[0],
      node: item,
      value: before[keys[at]!],
    }))
    const wanted = Object.entries(after).map(([key, item]) => ({
      position: keys.lastIndexOf(key),
      value: item,
      alone: { [key]: item },
    }))
    return wanted.length > 0 ? { members, wanted } : null
  }

  const root = document.contents
  const printed = reprint(root, readYaml(text), value, text.length)
  return printed === null ? null : text.slice(0, root!.range[0]) + printed
}
