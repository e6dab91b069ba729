// Diffs in git's form, of only one file or definition, with secrets masked.
import { structuredPatch } from 'diff'
import { redact } from '@/lib/core/secrets/redact'
import type { Place } from '@/lib/model/code-place'
import { fullNameOf } from '@/lib/model/definition'
import type { Code } from './code'

export interface PlaceAt extends Place {
  rev: string
}

/** Comparing takes the square of this. Beyond it, all is shown as replaced. */
const MOST_EDITS = 1000

/** With no `after`, it has been removed. */
export async function diffPlaces(
  code: Code,
  before: PlaceAt,
  after: PlaceAt | null,
): Promise<string> {
  const [old, now] = [await textOf(code, before), after ? await textOf(code, after) : '']
  const options = { context: 3, maxEditLength: MOST_EDITS }
  const patch = structuredPatch('', '', old, now, undefined, undefined, options)
  const marked = (text: string, mark: string): string[] =>
    text
      .split('\n')
      .slice(0, -1)
      .map((line) => mark + line)
  const hunks = patch?.hunks.map(({ lines }) => lines) ?? [
    [...marked(old, '-'), ...marked(now, '+')],
  ]
  return [
    ...headerOf(before.path, after?.path ?? before.path),
    ...hunks.flatMap((lines, at) => (at > 0 ? ['@@', ...lines] : lines)),
    '',
  ].join('\n')
}

export function headerOf(from: string, to: string): string[] {
  return [`diff --git a/${from} b/${to}`, ...(from === to ? [] : [`moved from ${from}`])]
}

/** Secrets go before the lines are marked, since one of several lines would not be recognised after. */
async function textOf(code: Code, { rev, path, definition }: PlaceAt): Promise<string> {
  let text = await code.textAt(rev, path)
  if (definition) {
    const lines = text.split('\n')
    text = (await code.definitionsAt(rev, path))
      .filter((each) => fullNameOf(each) === definition)
      .flatMap(({ lines: [first, last] }) => lines.slice(first - 1, last))
      .join('\n')
  }
  return text && `${redact(text).replaceAll('\r\n', '\n').replace(/\n$/, '')}\n`
}
