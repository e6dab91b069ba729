import path from 'node:path'
import type { Definition } from '@/lib/model/definition'

/** An extension, such as Rust's `impl`, adds to a type that is defined elsewhere. */
export type NodeKind = Definition['kind'] | 'extension'

export interface Grammar {
  /** As in the name of its file in @vscode/tree-sitter-wasm. */
  name: string
  extensions: string[]
  /** The types of node that define a name. */
  nodes: Map<string, NodeKind>
}

const JAVASCRIPT = {
  type: 'class_declaration',
  function: 'function_declaration generator_function_declaration method_definition',
  value: 'variable_declarator field_definition pair assignment_expression',
}

const TYPESCRIPT = {
  type: `${JAVASCRIPT.type} abstract_class_declaration interface_declaration type_alias_declaration enum_declaration`,
  function: `${JAVASCRIPT.function} function_signature method_signature abstract_method_signature`,
  value: 'variable_declarator public_field_definition pair assignment_expression',
}

const GRAMMARS = [
  grammar('javascript', '.js .jsx .mjs .cjs', JAVASCRIPT),
  grammar('typescript', '.ts .mts .cts', TYPESCRIPT),
  grammar('tsx', '.tsx', TYPESCRIPT),
  grammar('python', '.py .pyi', {
    type: 'class_definition',
    function: 'function_definition',
    value: 'assignment',
  }),
  grammar('go', '.go', {
    type: 'type_spec type_alias',
    function: 'function_declaration method_declaration method_elem',
    value: 'const_spec var_spec',
  }),
  grammar('rust', '.rs', {
    type: 'struct_item enum_item union_item trait_item type_item',
    function: 'function_item function_signature_item macro_definition',
    value: 'const_item static_item enum_variant',
    extension: 'impl_item',
  }),
  grammar('java', '.java', {
    type: 'class_declaration interface_declaration enum_declaration record_declaration annotation_type_declaration',
    function: 'method_declaration constructor_declaration',
    value: 'variable_declarator enum_constant',
  }),
  grammar('c-sharp', '.cs', {
    type: 'class_declaration interface_declaration struct_declaration enum_declaration record_declaration delegate_declaration',
    function: 'method_declaration constructor_declaration local_function_statement',
    value: 'property_declaration variable_declarator enum_member_declaration',
  }),
  grammar('ruby', '.rb .rake', {
    type: 'class module',
    function: 'method singleton_method',
    value: 'assignment',
  }),
  grammar('php', '.php', {
    type: 'class_declaration interface_declaration trait_declaration enum_declaration',
    function: 'function_definition method_declaration',
    value: 'const_element enum_case',
  }),
]

export const CODE_EXTENSIONS = GRAMMARS.flatMap(({ extensions }) => extensions)

export function grammarOf(file: string): Grammar | undefined {
  const extension = path.extname(file).toLowerCase()
  return GRAMMARS.find(({ extensions }) => extensions.includes(extension))
}

function grammar(
  name: string,
  extensions: string,
  typesByKind: Partial<Record<NodeKind, string>>,
): Grammar {
  const nodes = Object.entries(typesByKind).flatMap(([kind, types]) =>
    types.split(' ').map((type) => [type, kind as NodeKind] as const),
  )
  return { name, extensions: extensions.split(' '), nodes: new Map(nodes) }
}
