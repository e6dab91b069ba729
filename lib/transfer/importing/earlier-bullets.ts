// An earlier release proposed every bullet of AGENTS.md, without the heading over it.
// This finds what each of those is among today's rules, and earlier-bullet-steps.ts corrects it.
import { z } from 'zod'
import { hashOf } from '@/lib/core/hash'
import { groupBy } from '@/lib/core/lists'
import { counted } from '@/lib/core/wording'
import { db } from '@/lib/db/client'
import { sourceTextSchema } from '@/lib/db/records/source'
import { agentNotes } from '@/lib/formats/agent-notes/agent-notes-format'
import { wordingOf } from '@/lib/formats/agent-notes/same-rules'
import { toProposal, WITH_TARGETS } from '@/lib/knowledge/proposals/stored-proposal'
import type { SourcedStore } from '../sources/read-sources'
import {
  IS_EARLIER_BULLET,
  leftBulletStep,
  sameBulletStep,
  type EarlierBullet,
} from './earlier-bullet-steps'
import type { ImportContext } from './import-context'
import { stepForEach, type Batch } from './import-step'
import { reportEntry, type CompletedEntry } from './incoming-entry'
import { knownOf, toKnown, type Match } from './match-records'

type RuleMatch = Match<CompletedEntry>

const bulletSchema = z.object({ text: z.string() })
const MARKER = /^\s*(?:[-*+•]|\d+[.)])\s+/

/** The steps that correct earlier bullets, and the matches that are left for the usual steps. */
export async function correctEarlierBullets(
  context: ImportContext,
  stores: SourcedStore[],
  matches: RuleMatch[],
): Promise<{ rest: RuleMatch[]; batches: Batch[] }> {
  const read = stores.filter(({ format }) => format === agentNotes.name)
  const bullets = read.length > 0 ? await loadBullets(context.projectId) : []
  if (bullets.length === 0) return { rest: matches, batches: [] }

  const ids = new Set(bullets.map(({ known }) => known.id))
  const rules = matches.filter(({ format }) => format === agentNotes.name)
  const unsettled = rules.filter(
    (rule) => rule.status === 'new' || ids.has(knownOf(rule)?.id ?? ''),
  )
  const same = pairUp(bullets, unsettled)
  const paired = new Set(Array.from(same.values(), ({ known }) => known.id))
  const rest = matches.flatMap((match): RuleMatch[] => {
    if (same.has(match)) return []
    const id = knownOf(match)?.id ?? ''
    if (!paired.has(id)) return [match]
    const { value, place, format, store, identity, sourceId, marks } = match
    const rule = { value, place, format, store, identity, sourceId, marks }
    return [{ ...rule, status: 'new', recordId: hashOf([id, match.marks.whole]) }]
  })

  // Another repository may have a file of the same name, and some of its rules. One that has most
  // of them is this one, from another folder.
  const byOrigin = groupBy([...same.values()], ({ known }) => known.marks.origin)
  const origins = new Set([
    ...read.map(({ origin }) => hashOf(origin)),
    ...[...byOrigin].flatMap(([origin, { length }]) =>
      length > Math.max(rules.length / 2, 1) ? origin : [],
    ),
  ])
  const paths = new Set(read.flatMap(({ pathsRead = [] }) => pathsRead))
  const reworded = new Set(rest.map((match) => knownOf(match)?.id))
  const left = bullets.filter(
    ({ known, path }) =>
      !paired.has(known.id) &&
      !reworded.has(known.id) &&
      origins.has(known.marks.origin) &&
      paths.has(path),
  )

  const negated = new Set(rules.filter(isNegated).flatMap((rule) => linesOf(textOf(rule))))
  const isInverted = ({ text }: EarlierBullet): boolean => negated.has(linesOf(text)[0]!)
  // Where one bullet is now several rules, what a reviewer made of it goes for them all.
  const decided = new Set(
    left
      .filter((bullet) => bullet.isDecided && !isInverted(bullet))
      .flatMap(({ text }) => linesOf(text).slice(1)),
  )
  const isDecided = (match: RuleMatch): boolean =>
    match.status === 'new' &&
    match.format === agentNotes.name &&
    decided.has(linesOf(textOf(match))[0]!)
  for (const match of rest.filter(isDecided)) reportEntry(context, 'unchanged', match)

  for (const [file, { length }] of groupBy(
    left.filter(({ isUntouched }) => isUntouched),
    ({ path }) => path,
  ))
    context.warn(
      { file, line: 1 },
      `${counted(length, 'waiting proposal is', 'waiting proposals are')} withdrawn, since only rules are proposed now.`,
    )

  return {
    rest: rest.filter((match) => !isDecided(match)),
    batches: [
      ...stepForEach([...same], ([rule, bullet]) => sameBulletStep(context, rule, bullet)),
      ...stepForEach(left, (bullet) => leftBulletStep(context, bullet, isInverted(bullet))),
    ],
  }
}

/** By their whole text, or else by their first line, since a rule may now run on or stop sooner. */
function pairUp(bullets: EarlierBullet[], rules: RuleMatch[]): Map<RuleMatch, EarlierBullet> {
  const same = new Map<RuleMatch, EarlierBullet>()
  const free = new Set(bullets)
  // One folder may forbid what another asks for, in the same words.
  const mayBe = (rule: RuleMatch, { known }: EarlierBullet): boolean =>
    !isNegated(rule) || known.store === rule.store
  for (const keyOf of [wordingOf, (text: string) => linesOf(text)[0]!]) {
    const byKey = groupBy([...free], ({ text }) => keyOf(text))
    for (const rule of rules.filter((each) => !same.has(each))) {
      const copies = (byKey.get(keyOf(textOf(rule))) ?? []).filter(
        (copy) => free.has(copy) && mayBe(rule, copy),
      )
      const bullet = copies.find(({ isDecided }) => isDecided) ?? copies[0]
      if (!bullet) continue
      same.set(rule, bullet)
      free.delete(bullet)
    }
  }
  return same
}

async function loadBullets(projectId: string | null): Promise<EarlierBullet[]> {
  if (!projectId) return []
  const rows = await db().sourceRecord.findMany({
    where: { projectId, format: agentNotes.name, ...IS_EARLIER_BULLET },
    include: {
      entry: { select: { source: true } },
      proposal: { include: { ...WITH_TARGETS, _count: { select: { comments: true } } } },
    },
    orderBy: { id: 'asc' },
  })
  return rows.map((row) => {
    const proposal = row.proposal && toProposal(row.proposal)
    const isDecided = row.entryId !== null || proposal?.status !== 'waiting'
    return {
      known: toKnown(row),
      text: bulletSchema.parse(sourceTextSchema.parse(row.original)).text,
      path: proposal?.draft.source?.source ?? row.entry?.source ?? '',
      isDecided,
      isUntouched: !isDecided && !row.proposal?.snoozedUntil && !row.proposal?._count.comments,
    }
  })
}

function isNegated({ value }: RuleMatch): boolean {
  return 'negatedBy' in value.original
}

function textOf({ value }: RuleMatch): string {
  return String(value.original.rule)
}

function linesOf(text: string): string[] {
  return text.split('\n').map((line) => wordingOf(line.replace(MARKER, '')))
}
