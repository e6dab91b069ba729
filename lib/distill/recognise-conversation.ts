import { hashOf } from '@/lib/core/hash'
import { LIMITS } from '@/lib/core/limits'
import { inBatches } from '@/lib/core/lists'
import { redact } from '@/lib/core/secrets/redact'
import { oneLine } from '@/lib/core/wording'
import { db } from '@/lib/db/client'
import type { Transcript, Turn } from '@/lib/formats/conversations/transcript'
import { fitTitle } from '@/lib/formats/conversations/turns'
import {
  intactParts,
  replaceTurns,
  reviseTurns,
  type HashedTurn,
  type Revision,
} from './revise-turns'
import { BLANK, toConversation, toTurn, type Conversation } from './stored-conversation'

const OPENING_LENGTH = 60
/** How many of a chat's turns may have been stored while they were still being written. */
const MAX_UNFINISHED = 10
/** How many of a file's first turns may have been the first three of a purged conversation. */
const OPENING_TURNS = 4

export interface RecognisedTranscript {
  /** It is skipped if it was purged. */
  outcome: 'created' | 'updated' | 'unchanged' | 'skipped'
  known: Conversation | null
  newTurns: HashedTurn[]
  /** Where stored turns have to go before the new ones are added. */
  revision?: Revision
  /** Where the stored title is out of date. */
  title?: string
}

type Hashed = Omit<Transcript, 'turns'> & { turns: HashedTurn[] }

/** The sessions of one file share its plain text, and the first of them takes its place. */
const plainTexts = new WeakMap<() => Transcript, { plain: Hashed; heir: string }>()

/** Which stored conversation a redacted transcript is, and what it changes. It writes nothing. */
export async function recognise(
  projectId: string | null,
  given: Transcript,
): Promise<RecognisedTranscript> {
  const transcript = { ...given, turns: given.turns.map(withHash) }
  if (!projectId) return { outcome: 'created', known: null, newTurns: transcript.turns }
  const found = await compare(projectId, transcript)
  const { asPlainText } = transcript
  if (found.outcome !== 'created' || !asPlainText) return found

  if (!plainTexts.has(asPlainText)) {
    const plain = redact(asPlainText())
    const turns = plain.turns.map(withHash)
    plainTexts.set(asPlainText, { plain: { ...plain, turns }, heir: identityOf(transcript) })
  }
  const { plain, heir } = plainTexts.get(asPlainText)!
  if (await isPurged(projectId, plain)) return { ...found, outcome: 'skipped' }
  const { known } = heir === identityOf(transcript) ? await compare(projectId, plain) : found
  if (!known) return found
  const revision = replaceTurns(await storedTurns(known), transcript.turns, plain.turns)
  const title = newTitle(known, transcript)
  return { outcome: 'updated', known, newTurns: revision.turns, revision, title }
}

async function compare(projectId: string, transcript: Hashed): Promise<RecognisedTranscript> {
  const { turns, sourceId, issue } = transcript
  const hashes = turns.map(({ hash }) => hash)
  const candidates = await db().conversation.findMany({
    where: { projectId, identity: identityOf(transcript) },
    include: {
      turns: {
        select: { hash: true, position: true, isError: true },
        orderBy: { position: 'asc' },
      },
    },
  })
  for (const { turns: stored, ...row } of candidates) {
    const known = toConversation(row)
    const held = await hashesAsRedacted(row.id, stored, hashes)
    const isNew = notAmong(held)
    const unheld = turns.filter(({ hash }) => isNew(hash))
    const added = sourceId === null ? await continuationOf(row.id, turns, unheld) : unheld
    if (!added) continue

    const isSession = sourceId !== null && !issue
    const isCarriedOn = stored.every(
      ({ isError }, at) => held[at] === hashes[at] && isError === turns[at]!.isError,
    )
    const revision = isSession && !isCarriedOn ? await revisionOf(known, held, transcript) : null
    const newTurns = revision ? revision.turns.slice(revision.keptCount) : added
    const title = isSession && (isCarriedOn || revision) ? newTitle(known, transcript) : undefined
    const outcome = revision || title || newTurns.length > 0 ? 'updated' : 'unchanged'
    return { outcome, known, newTurns, revision: revision ?? undefined, title }
  }
  const outcome = (await isPurged(projectId, transcript)) ? 'skipped' : 'created'
  return { outcome, known: null, newTurns: turns }
}

async function revisionOf(
  known: Conversation,
  held: string[],
  { turns, leftOut }: Hashed,
): Promise<Revision | null> {
  const left = redact(leftOut?.() ?? []).map(withHash)
  const inFile = new Set([...turns, ...left].map(({ hash }) => hash))
  const stored = (await storedTurns(known)).map((turn, at) =>
    inFile.has(turn.hash) ? turn : { ...turn, hash: held[at] ?? turn.hash },
  )
  return reviseTurns(stored, turns, left)
}

async function storedTurns({ id }: Conversation): Promise<HashedTurn[]> {
  const rows = await db().turn.findMany({
    where: { conversationId: id },
    orderBy: { position: 'asc' },
  })
  return rows.map((row) => ({ ...toTurn(row), hash: row.hash }))
}

function newTitle(known: Conversation, transcript: Transcript): string | undefined {
  const title = fitTitle(transcript.title)
  return known.title === BLANK || known.title === title ? undefined : title
}

/** When it was purged, its first turns may have included some that are now left out. */
async function isPurged(projectId: string, transcript: Hashed): Promise<boolean> {
  const { turns, sourceId, issue, leftOut } = transcript
  const identity = identityOf(transcript)
  const own = turns.slice(0, OPENING_TURNS).map(({ hash }) => hash)
  const left = redact(leftOut?.().slice(0, 3) ?? []).map(hashOfTurn)
  const openings =
    sourceId === null || issue
      ? [1, 2, 3].map((count) => own.slice(0, count))
      : arrangements([...own, ...left], 3)
  const signs = openings.map((hashes) => purgedHashOf(identity, hashes))
  return (await db().refusal.count({ where: { projectId, hash: { in: signs } } })) > 0
}

/** Every way to pick up to so many items, in any order. */
function arrangements(items: string[], most: number): string[][] {
  if (most === 0) return []
  return items.flatMap((item, at) =>
    [[], ...arrangements(items.toSpliced(at, 1), most - 1)].map((rest) => [item, ...rest]),
  )
}

/** Two trackers both have an issue 12, and two chats may open alike, so this only narrows it down. */
export function identityOf({ format, sourceId, issue, title, turns }: Transcript): string {
  return hashOf([
    format,
    sourceId ??
      oneLine(turns[0]?.text.slice(0, LIMITS.toolTextLength) ?? '').slice(0, OPENING_LENGTH),
    issue && title,
  ])
}

function withHash(turn: Turn): HashedTurn {
  return { ...turn, hash: hashOfTurn(turn) }
}

function hashOfTurn({ role, text }: Turn): string {
  return hashOf([role, oneLine(text)])
}

/** What a purged conversation is remembered by: its identity and its first turns. */
export function purgedHashOf(identity: string, turnHashes: string[]): string {
  return hashOf([identity, turnHashes.slice(0, 3)])
}

/** A turn that was stored with a secret in it arrives again without, and so with another hash. */
async function hashesAsRedacted(
  conversationId: string,
  stored: { hash: string; position: number }[],
  hashes: string[],
): Promise<string[]> {
  const arriving = new Set(hashes)
  const redacted = new Map<number, string>()
  const unmatched = stored.flatMap(({ hash, position }) => (arriving.has(hash) ? [] : position))
  for (const positions of inBatches(unmatched, LIMITS.turnsPerPage)) {
    const turns = await db().turn.findMany({
      where: { conversationId, position: { in: positions } },
    })
    for (const turn of turns) redacted.set(turn.position, hashOfTurn(toTurn(turn)))
  }
  return stored.map(({ hash, position }) => redacted.get(position) ?? hash)
}

/** With no id, one text must carry the other on. Null if neither does. */
async function continuationOf(
  conversationId: string,
  turns: HashedTurn[],
  unheld: HashedTurn[],
): Promise<HashedTurn[] | null> {
  if (unheld.length === 0) return []
  const arriving = new Set(turns.map(({ hash }) => hash))
  const stored = await db().turn.findMany({
    where: { conversationId },
    orderBy: { position: 'asc' },
  })
  const missing = stored.filter(({ hash }) => !arriving.has(hash)).map(({ text }) => text)
  const texts = turns.map(({ text }) => oneLine(text))

  const isEarlierCopy =
    unheld[0] === turns.at(-1) && missing.some((text) => oneLine(text).startsWith(texts.at(-1)!))
  if (isEarlierCopy) return []
  const isCarriedOn =
    missing.length <= MAX_UNFINISHED &&
    missing.every((start) => {
      const [opening = '', ...rest] = intactParts(start).map(oneLine)
      return texts.some(
        (text) => text.startsWith(opening) && rest.every((part) => text.includes(part)),
      )
    })
  return isCarriedOn ? unheld : null
}

/** A turn such as "yes" may come many times, so each stored one answers for one that arrives. */
function notAmong(hashes: string[]): (hash: string) => boolean {
  const counts = new Map<string, number>()
  for (const hash of hashes) counts.set(hash, (counts.get(hash) ?? 0) + 1)
  return (hash) => {
    const left = counts.get(hash) ?? 0
    counts.set(hash, left - 1)
    return left <= 0
  }
}
