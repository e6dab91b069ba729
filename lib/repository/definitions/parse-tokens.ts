// A file's code without what a formatter or a comment can change.
import type { Node } from '@vscode/tree-sitter-wasm'

export interface Token {
  text: string
  start: number
}

const PUNCTUATION = new Set([',', ';', "'", '"', 'string_start', 'string_end'])
const OPTIONAL_PARENTHESES = new Set(['parenthesized_expression', 'formal_parameters'])
/** Their ends are marked, since parentheses and indentation are dropped. */
const GROUPS = /^(?:block|binary\w*|boolean_operator|ternary_expression|conditional_expression)$/
const TEXTS = new Set(['string_content', 'jsx_text'])

export function tokensUnder(root: Node): Token[] {
  const tokens: Token[] = []
  const cursor = root.walk()
  const parents: string[] = []
  const read = (type: string): void => {
    if (PUNCTUATION.has(type) || ('()'.includes(type) && OPTIONAL_PARENTHESES.has(parents.at(-1)!)))
      return
    const text = type === 'jsx_text' ? cursor.nodeText.replace(/\s+/g, '') : cursor.nodeText
    if (text) tokens.push({ text, start: cursor.startIndex })
  }
  try {
    for (;;) {
      const type = cursor.nodeType
      if (
        !type.endsWith('comment') &&
        !(type === 'expression_statement' && isDocstring(cursor.currentNode))
      ) {
        if (!TEXTS.has(type) && cursor.gotoFirstChild()) {
          parents.push(type)
          continue
        }
        read(type)
      }
      while (!cursor.gotoNextSibling()) {
        if (!cursor.gotoParent()) return tokens
        if (GROUPS.test(parents.pop()!)) tokens.push({ text: '', start: tokens.at(-1)?.start ?? 0 })
      }
    }
  } finally {
    cursor.delete()
  }
}

function isDocstring({ namedChildCount, firstNamedChild }: Node): boolean {
  return namedChildCount === 1 && firstNamedChild?.type === 'string'
}
