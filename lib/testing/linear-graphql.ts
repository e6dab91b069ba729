import { readFileSync } from 'node:fs'
import path from 'node:path'
import {
  buildSchema,
  execute,
  getOperationAST,
  parse,
  validate,
  valueFromASTUntyped,
  type ExecutionResult,
  type FieldNode,
  type GraphQLSchema,
  type SelectionSetNode,
} from 'graphql'

type Variables = Record<string, unknown>

let schema: GraphQLSchema | undefined

/** Linear's own, which is not in this repository. Undefined without CAIRN_SHARED. */
export function linearSchema() {
  const { CAIRN_SHARED } = process.env
  if (!CAIRN_SHARED) return undefined
  const read = () => readFileSync(path.join(CAIRN_SHARED, 'schemas/linear.graphql'), 'utf8')
  return (schema ??= buildSchema(read(), { assumeValid: true, noLocation: true }))
}

/** A field of `root` is a value, or a function of its arguments. `points` is known before it runs. */
export function prepareQuery(query: string, variables: Variables = {}) {
  const document = parse(query)
  const { selectionSet } = getOperationAST(document)!
  return {
    points: Math.ceil(pointsOf(selectionSet, variables)),
    run(root: object): ExecutionResult {
      const schema = linearSchema()
      if (!schema) return runUnchecked(root, selectionSet, variables)
      const errors = validate(schema, document)
      if (errors.length > 0) return { errors }
      return execute({
        schema,
        document,
        rootValue: root,
        variableValues: variables,
      }) as ExecutionResult
    },
  }
}

const fieldsOf = ({ selections }: SelectionSetNode) => selections as FieldNode[]

const argumentsOf = (field: FieldNode, variables: Variables): Variables =>
  Object.fromEntries(
    (field.arguments ?? []).map(({ name, value }) => [
      name.value,
      valueFromASTUntyped(value, variables),
    ]),
  )

/** As Linear's docs count: 0.1 for a property, 1 for an object, and a list times its `first`. */
function pointsOf(selection: SelectionSetNode, variables: Variables, size = 1): number {
  return fieldsOf(selection).reduce((sum, field) => {
    if (!field.selectionSet) return sum + 0.1
    const first = Number(argumentsOf(field, variables).first ?? 50)
    const points = 1 + pointsOf(field.selectionSet, variables, first)
    return sum + (field.name.value === 'nodes' ? size * points : points)
  }, 0)
}

function runUnchecked(root: object, selection: SelectionSetNode, variables: Variables) {
  function select(value: unknown, selection?: SelectionSetNode): unknown {
    if (!selection || value === null || value === undefined) return value ?? null
    if (Array.isArray(value)) return value.map((item) => select(item, selection))
    const entries = fieldsOf(selection).map((field) => {
      const found = (value as Variables)[field.name.value]
      const resolved = typeof found === 'function' ? found(argumentsOf(field, variables)) : found
      return [(field.alias ?? field.name).value, select(resolved, field.selectionSet)]
    })
    return Object.fromEntries(entries)
  }
  try {
    return { data: select(root, selection) } as ExecutionResult
  } catch (error) {
    return { data: null, errors: [error] } as ExecutionResult
  }
}
