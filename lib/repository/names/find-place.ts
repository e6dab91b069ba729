import { AppError } from '@/lib/core/app-error'
import { unique } from '@/lib/core/lists'
import { parsePlace, type Place } from '@/lib/model/code-place'
import { fullNameOf } from '@/lib/model/definition'
import { plainPath } from '@/lib/model/paths-in-git'
import { grammarOf } from '../definitions/grammars'
import type { Code } from './code'
import { fits, parseDefinitionName } from './trace-definition'

const NAMES_IN_AN_ERROR = 5

/** What a person means by `path` or `path#name`, at the head. The error says what is lacking. */
export async function requirePlace(code: Code, typed: string): Promise<Place> {
  const { history } = code
  const whole = plainPath(typed)
  if (whole && history.has(whole)) return { path: whole, definition: null }
  const { path, definition } = parsePlace(whole)
  if (!definition || !history.has(path))
    throw invalid(
      `The repository has no file or folder ${path || typed}. Give a committed path, from its root.`,
    )
  if (!grammarOf(path))
    throw invalid(`Cairn cannot read the definitions in ${path}. Name the file alone.`)

  const sought = parseDefinitionName(definition)
  const defined = await code.definitionsAt(history.head, path)
  const names = unique(defined.filter((each) => fits(sought, each)).map(fullNameOf))
  if (names.includes(definition)) return { path, definition }
  if (names.length === 1) return { path, definition: names[0]! }
  throw invalid(
    names.length === 0
      ? `${path} does not define ${definition}.`
      : `${path} has several of that name. Say which: ${names.slice(0, NAMES_IN_AN_ERROR).join(', ')}.`,
  )
}

function invalid(message: string): AppError {
  return new AppError('invalid', message)
}
