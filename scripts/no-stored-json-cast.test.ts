import { Linter } from 'eslint'
import ts from 'typescript'
import typescript from 'typescript-eslint'
import path from 'node:path'
import { expect, test } from 'vitest'
import { scratchFolder } from '@/lib/testing/files'
import rule from './no-stored-json-cast.mjs'

const SOURCE = `
interface JsonArray extends Array<JsonValue> {}
type JsonValue = string | number | JsonArray | null
declare const row: { title: string; draft: JsonValue; original: string }
declare const rows: (typeof row)[]

row.draft as string // refused
row as { draft: string } // refused
rows as { draft: string }[] // refused
JSON.parse(row.original) as object // refused
row.title as 'Totals'
JSON.parse(row.title) as object
;[row] as const
`

test('a cast of stored JSON is refused, and no other cast is', () => {
  const file = path.join(scratchFolder({ 'casts.ts': SOURCE }), 'casts.ts')
  const program = ts.createProgram([file], { strict: true, lib: ['lib.es5.d.ts'], types: [] })
  const config = {
    files: ['*.ts'],
    languageOptions: { parser: typescript.parser, parserOptions: { programs: [program] } },
    plugins: { cairn: { rules: { cast: rule } } },
    rules: { 'cairn/cast': 'error' as const },
  }
  const messages = new Linter({ cwd: path.dirname(file) }).verify(SOURCE, config, file)
  const lines = SOURCE.split('\n')
  expect(messages.map(({ line }) => lines[line - 1])).toEqual(
    lines.filter((line) => line.endsWith('// refused')),
  )
})
