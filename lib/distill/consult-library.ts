import type { Access } from '@/lib/access/authorize'
import { LIMITS } from '@/lib/core/limits'
import { db } from '@/lib/db/client'
import { toEntry, type Entry } from '@/lib/db/records/entry'
import { completeEntry } from '@/lib/formats/complete-entry'
import { uniteContent } from '@/lib/knowledge/merging/unite'
import type { ProposalAction } from '@/lib/knowledge/proposals/proposal-model'
import { findPaths } from '@/lib/markdown/prose'
import { parseEntryKey, pickContent, type ContentField, type EntryContent } from '@/lib/model/entry'
import { entryText } from '@/lib/ranking/documents'
import { DUPLICATE_SCORE, rankSimilar } from '@/lib/ranking/rank-similar'
import { openIndex } from '@/lib/search/open-index'
import type { Finding } from './distiller'
import { advisesAgainst, areOpposed, gistOf, saysNoMoreThan } from './gist'
import { shareFoundIn, subjectTerms } from './subject-terms'

/** The share of a finding's subject that an entry must have, to be about the same thing. */
const SAME_SUBJECT = 0.5
const NEAREST = 5
const RETRACTING_TERMS = subjectTerms('outdated obsolete anymore migrated stopped stale valid date')

export interface Change {
  action: ProposalAction
  targets: Entry[]
  /** The entries that a create seems to contradict. */
  opposed?: Entry[]
  content?: EntryContent
  /** The finding by itself, and the fields of it that were filled in from its text. */
  own: { content: EntryContent; derived: ContentField[] }
}

/** An empty refusal is not worth listing. */
export type Plan = { finding: Finding } & ({ change: Change } | { refusal: string })

/** Decides what a finding would do to the library: create, update, merge, archive, or nothing. */
export async function consultLibrary(access: Access, finding: Finding): Promise<Plan> {
  const own = completed(finding)
  const named = await namedBy(access, finding)
  const nearest = await nearestTo(access, own)
  if (finding.isRetraction) {
    const likely = nearest.find(({ entry }) => isRetractedBy(own.content, entry))?.entry
    const target = finding.about?.length ? named[0] : likely
    if (!target) return { finding, refusal: '' }
    return { finding, change: { action: 'archive', targets: [target], own } }
  }

  const holder = nearest.find(({ entry }) =>
    saysNoMoreThan(gistOf(own.content), gistOf(entry)),
  )?.entry
  if (holder) return { finding, refusal: describeHolder(holder) }

  const alike = nearest.filter((near) => isOnSubject(own.content, near)).map(({ entry }) => entry)
  const related = [...named, ...alike.filter(({ id }) => !named.some((entry) => entry.id === id))]
  const agreeing = related.filter(
    (entry) => entry.kind === 'error' || !areOpposed(entry.title, own.content.title),
  )
  const opposed = related.filter(
    (entry) => !agreeing.includes(entry) && shareSubject(entry.title, own.content.title),
  )
  const [closest] = agreeing
  if (!closest || opposed.length > 0)
    return {
      finding,
      change: { action: 'create', targets: [], opposed, content: own.content, own },
    }

  const targets = agreeing
    .filter((entry) => entry === closest || named.includes(entry) || belongTogether(entry, closest))
    .slice(0, LIMITS.mergedEntries)
  const content = uniteContent([...targets.map(pickContent), additionOf(own, closest)])
  const action = targets.length > 1 ? 'merge' : 'update'
  return { finding, change: { action, targets, content, own } }
}

function completed({ content, quotes }: Finding): Change['own'] {
  const files = content.files ?? findPaths(quotes.map(({ text }) => text).join('\n'))
  return completeEntry({
    sourceId: null,
    content: { ...content, files: files.slice(0, LIMITS.listItems) },
  })
}

/** What a finding adds to an entry, whose own title and summary stand. */
function additionOf({ content, derived }: Change['own'], entry: Entry): EntryContent {
  const told = derived.includes('summary') ? '' : content.summary
  const addition = { ...content, summary: '', keywords: [] }
  if (content.kind !== 'error' || !content.guidance)
    return { ...addition, body: content.body || told }
  // Below the entry's own fix, a second one needs to say which case it is for.
  const [seen = ''] = told ? content.title.split(' because ') : [content.title]
  const known = subjectTerms(`${entry.title} ${told} ${content.guidance}`)
  const isKnown = shareFoundIn(subjectTerms(seen), known) === 1
  const symptom = isKnown ? '' : seen.replace(/(?<![.!?…])$/, '.')
  const cause = content.guidance.startsWith(told) ? '' : told
  return { ...addition, guidance: [symptom, cause, content.guidance].filter(Boolean).join(' ') }
}

/** That a finding touches two entries does not make them one: they must be alike themselves. */
function belongTogether(one: Entry, other: Entry): boolean {
  return shareSubject(one.title, other.title) && !areOpposed(one.title, other.title)
}

function shareSubject(title: string, otherTitle: string): boolean {
  const terms = subjectTerms(title)
  const others = subjectTerms(otherTitle)
  return Math.max(shareFoundIn(terms, others), shareFoundIn(others, terms)) >= SAME_SUBJECT
}

async function namedBy({ project }: Access, { about = [] }: Finding): Promise<Entry[]> {
  const numbers = about.flatMap((key) => parseEntryKey(key) ?? [])
  const rows = await db().entry.findMany({
    where: { projectId: project.id, status: 'active', number: { in: numbers } },
  })
  return numbers.flatMap((number) => rows.filter((row) => row.number === number)).map(toEntry)
}

interface NearEntry {
  entry: Entry
  score: number
}

/** Archived entries too, so that what was retired is not proposed again. */
async function nearestTo(
  access: Access,
  { content, derived }: Change['own'],
): Promise<NearEntry[]> {
  // A command would otherwise index all of a repository, to find no entry.
  const where = { projectId: access.project.id }
  if (!(await db().entry.findFirst({ where, select: { id: true } }))) return []
  const { index } = await openIndex(access)
  const text = entryText(content, derived)
  const hits = (['active', 'archived'] as const).flatMap((status) =>
    rankSimilar(index.entries, text, { except: [], count: NEAREST, status }),
  )
  const rows = await db().entry.findMany({ where: { id: { in: hits.map(({ item }) => item.id) } } })
  return hits.flatMap(({ item, score }) =>
    rows.filter(({ id }) => id === item.id).map((row) => ({ entry: toEntry(row), score })),
  )
}

function isOnSubject(content: EntryContent, { entry, score }: NearEntry): boolean {
  if (entry.status !== 'active') return false
  const hasSameSignature = content.signature !== '' && content.signature === entry.signature
  const shared = shareFoundIn(gistOf(content).terms, gistOf(entry).terms)
  return hasSameSignature || score >= DUPLICATE_SCORE || shared >= SAME_SUBJECT
}

/** It must name what the title is about. An entry that warns against the thing agrees with it. */
function isRetractedBy(content: EntryContent, entry: Entry): boolean {
  const said = new Set([...gistOf(content).terms].filter((term) => !RETRACTING_TERMS.has(term)))
  const [mainClause = ''] = entry.title.split(/, (?:with|not|so|and|because) /)
  const isNamed = [entry.title, mainClause].some(
    (title) => shareFoundIn(subjectTerms(title), said) >= SAME_SUBJECT,
  )
  return entry.status === 'active' && isNamed && !advisesAgainst(entry.title)
}

function describeHolder({ key, status, archiveReason }: Entry): string {
  if (status === 'active') return `${key} says this already.`
  return `${key} said this, and was archived${archiveReason ? `: ${archiveReason}` : '.'}`
}
