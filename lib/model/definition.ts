import { z } from 'zod'

const definitionSchema = z.object({
  name: z.string(),
  /** A type is also a class, an interface or a Ruby module, and a function is also a method. */
  kind: z.enum(['type', 'function', 'value']),
  /** The type that it belongs to. */
  owner: z.string().nullable(),
  /** Its first and last line, counting from 1. */
  lines: z.tuple([z.number(), z.number()]),
})

/** Compiled, since indexing reads every file's. */
export const definitionsSchema = z.compile(z.array(definitionSchema))

/** A name that a file of code defines. */
export type Definition = z.infer<typeof definitionSchema>

export type PlacedDefinition = Definition & { path: string }

/** A file's code as tokens, without comments and formatting, and where each definition is in them. */
export interface Outline {
  tokens: string[]
  definitions: (Definition & { span: [start: number, end: number] })[]
}

/** Such as `Ledger.settle`. */
export function fullNameOf({ owner, name }: Pick<Definition, 'owner' | 'name'>): string {
  return owner ? `${owner}.${name}` : name
}
