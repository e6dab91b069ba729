// The sentences that the roles are fitted on: those written for it, and labelled ones of real texts.
import fs from 'node:fs'
import path from 'node:path'
import { appRoot } from '@/lib/core/app-root'
import { hashOf } from '@/lib/core/hash'
import { clausesOf } from '@/lib/distill/built-in/clauses'
import { ROLES, type Role } from '@/lib/distill/built-in/roles/roles'
import type { Statement } from '@/lib/distill/built-in/statements'
import { findHeadings } from '@/lib/markdown/outline'
import roles from './sentence-roles.json'
import type { Texts } from './texts'

export interface Sentence extends Pick<Statement, 'text' | 'topic'> {
  role: Role
  /** Empty for a written example. */
  project: string
  /** Sentences of one text have the same, and are left out of a fit together. */
  group: number
}

/** The text itself is not ours to keep. */
const keyOf = (text: string): string => hashOf([text]).slice(0, 8)

export function labelledSentences(texts: Texts): Sentence[] {
  const examples = fs.readFileSync(
    path.join(appRoot(), 'scripts/bench/distilling/examples.md'),
    'utf8',
  )
  const headings = findHeadings(examples)
  const textUnder = (role: Role): string => {
    const at = headings.findIndex(({ title }) => title === role)
    return at < 0 ? '' : examples.slice(headings[at]!.end, headings[at + 1]?.start)
  }
  const written = ROLES.flatMap((role) =>
    textUnder(role)
      .split('\n')
      .filter(Boolean)
      .map((text, group): Sentence => ({ text, role, topic: 'other', project: '', group })),
  )
  const unfound = new Map(
    Object.entries(roles).flatMap(([role, keys]) => keys.split(' ').map((key) => [key, role])),
  )
  const real = [...texts.values()].flatMap(({ turns, issue, format }, group) =>
    clausesOf(turns, issue !== undefined).flatMap(({ text, topic }) => {
      const role = unfound.get(keyOf(text)) as Role | undefined
      if (!role || topic === 'aside') return []
      unfound.delete(keyOf(text))
      return { text, topic, role, group, project: issue?.key.split('-')[0] ?? format }
    }),
  )
  if (unfound.size > real.length / 10)
    throw new Error(`${unfound.size} labelled sentences are in none of the texts.`)
  return [...written, ...real]
}
