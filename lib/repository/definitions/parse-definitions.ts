import { createRequire } from 'node:module'
import treeSitter, { type Node, type Parser } from '@vscode/tree-sitter-wasm'
import type { Definition, Outline } from '@/lib/model/definition'
import { grammarOf, type Grammar, type NodeKind } from './grammars'
import { tokensUnder } from './parse-tokens'

interface Found {
  definition: Definition
  node: Node
}

interface Scope {
  name: string
  kind: NodeKind
  end: number
}

/** Only generated code has more. */
const MAX_DEFINITIONS = 5000
const NAME = /^[#$\p{L}_][$\p{L}\p{N}_]{0,99}[?!]?$/u
const FUNCTION_VALUES = ['arrow_function', 'function_expression', 'generator_function', 'lambda']
/** Functions and blocks without a name, whose variables are their own. */
const CLOSURES = [
  ...FUNCTION_VALUES,
  'func_literal',
  'lambda_expression',
  'do_block',
  'accessor_declaration',
]
/** `{ open: … }` and `tabs.open = …` define a name only by giving it a function. */
const ONLY_FOR_FUNCTIONS = ['pair', 'assignment_expression']
const IMPORT = /^(?:await import|require)\(/

const ready = treeSitter.Parser.init()
const parsers = new Map<Grammar, Promise<Parser>>()

/** In the order of the text. It blocks while it parses, so it belongs in the worker. */
export async function parseDefinitions(file: string, content: string): Promise<Definition[]> {
  const found = await withTree(file, content, definitionsUnder)
  return found?.map(({ definition }) => definition) ?? []
}

/** The same, with the code of the file and of each definition. */
export function parseOutline(file: string, content: string): Promise<Outline | null> {
  return withTree(file, content, (root, grammar) => {
    const tokens = tokensUnder(root)
    const countBefore = (index: number): number => {
      let [low, high] = [0, tokens.length]
      while (low < high) {
        const middle = (low + high) >> 1
        if (tokens[middle]!.start < index) low = middle + 1
        else high = middle
      }
      return low
    }
    return {
      tokens: tokens.map(({ text }) => text),
      definitions: definitionsUnder(root, grammar).map(({ definition, node }) => {
        const { startIndex, endIndex } =
          node.parent?.type === 'decorated_definition' ? node.parent : node
        return { ...definition, span: [countBefore(startIndex), countBefore(endIndex)] }
      }),
    }
  })
}

async function withTree<Result>(
  file: string,
  content: string,
  read: (root: Node, grammar: Grammar) => Result,
): Promise<Result | null> {
  const grammar = grammarOf(file)
  if (!grammar) return null
  if (!parsers.has(grammar)) parsers.set(grammar, loadParser(grammar))
  const tree = (await parsers.get(grammar)!).parse(content)!
  try {
    return read(tree.rootNode, grammar)
  } finally {
    tree.delete()
  }
}

async function loadParser({ name }: Grammar): Promise<Parser> {
  await ready
  const wasm = `@vscode/tree-sitter-wasm/wasm/tree-sitter-${name}.wasm`
  const language = await treeSitter.Language.load(createRequire(import.meta.url).resolve(wasm))
  return new treeSitter.Parser().setLanguage(language)
}

function definitionsUnder(root: Node, { nodes }: Grammar): Found[] {
  const definitions: Found[] = []
  const scopes: Scope[] = []
  for (const node of root.descendantsOfType([...nodes.keys(), ...CLOSURES])) {
    // A keyword, such as `class`, has the type of the node that it starts.
    if (!node?.isNamed) continue
    while (scopes.length > 0 && scopes.at(-1)!.end <= node.startIndex) scopes.pop()
    const scope = scopes.at(-1)
    const listed = nodes.get(node.type)
    const kind = listed === 'value' ? kindOfValue(node, scope) : (listed ?? 'function')
    if (!kind) continue
    const name = listed ? nameOf(node) : ''
    if (kind !== 'value') scopes.push({ name, kind, end: node.endIndex })
    if (kind === 'extension' || !NAME.test(name)) continue

    const owner = receiverOf(node) ?? (scope?.kind === 'function' ? null : scope?.name) ?? null
    const lines: Definition['lines'] = [node.startPosition.row + 1, node.endPosition.row + 1]
    const definition = { name, kind, owner, lines }
    if (definitions.push({ definition, node }) === MAX_DEFINITIONS) break
  }
  return definitions
}

/** Null for a local variable, and for a name that is only imported. */
function kindOfValue(node: Node, scope: Scope | undefined): NodeKind | null {
  const value = node.childForFieldName('value') ?? node.childForFieldName('right')
  if (value?.type === 'class') return 'type'
  if (FUNCTION_VALUES.includes(value?.type ?? '')) return 'function'
  if (scope?.kind === 'function' || ONLY_FOR_FUNCTIONS.includes(node.type)) return null
  return IMPORT.test(value?.text ?? '') ? null : 'value'
}

function nameOf(node: Node): string {
  if (node.type === 'impl_item') return typeNameIn(node.childForFieldName('type')) ?? ''
  const named = ['name', 'property', 'key', 'left'].map((field) => node.childForFieldName(field))
  const target = named.find(Boolean) ?? node.firstNamedChild
  // Python's `settings.debug = True` sets what is defined elsewhere.
  if (node.type === 'assignment') return target?.text ?? ''
  return target?.text.split(/\.|::/).at(-1) ?? ''
}

/** Go's methods, and those that JavaScript puts on a prototype, stand outside their type. */
function receiverOf(node: Node): string | undefined {
  if (node.type !== 'assignment_expression') return typeNameIn(node.childForFieldName('receiver'))
  return /^([\w$]+)\.prototype\./.exec(node.childForFieldName('left')!.text)?.[1]
}

function typeNameIn(node: Node | null): string | undefined {
  return node?.descendantsOfType('type_identifier')[0]?.text
}
