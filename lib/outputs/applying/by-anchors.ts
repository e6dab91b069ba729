// The entries that are about a file, or about a definition that a change touches.
import { groupBy, inBatches, sum, unique } from '@/lib/core/lists'
import { yieldingToRequests } from '@/lib/core/yield-to-requests'
import { db } from '@/lib/db/client'
import { ANCHORED, toAnchor, type Anchor } from '@/lib/db/records/anchor'
import { toEntry, type Entry } from '@/lib/db/records/entry'
import { plainPath } from '@/lib/model/paths-in-git'
import { roleOf } from '@/lib/ranking/files/roles'
import { grammarOf } from '@/lib/repository/definitions/grammars'
import type { ProjectIndex } from '@/lib/search/project-index'
import { quotableOf } from '@/lib/search/quotable-of'
import { emphasisIn } from './emphasis'
import { MOST_LISTED, STRENGTHS, type Ground } from './ground'
import { hasDefinition, type Work, type WorkFile } from './open-work'

type Kind = 'file' | 'definition'

/** Of all that an entry says of the code, the share that makes a file one of its subjects. */
const LEAST_SHARE = 0.15
/** A long write-up has several subjects: each that it dwells on, and half as much as on its first. */
const DWELLING = { weight: 4, ofFirst: 0.5 }
/** A longer text tells of one thing that happened in a file, and is no rule for all work there. */
const LONGEST_RULE = 800
/** Less than one mention in prose is only an example's. */
const LEAST_EMPHASIS = 1
/** What it counts for that a lead has tied an anchor, or that the entry lists the file. */
const CHOSEN = 3
/** Of the entries that cite the files, those with the most anchors there are read. */
const MOST_READ = 300
const ENTRIES_PER_QUERY = 50

export async function byAnchors(work: Work, index: ProjectIndex): Promise<Ground[]> {
  const files = withFolderAnchors(work)
  const cited = files.flatMap((file) => file.anchors.map(({ entryId }) => ({ entryId, file })))
  const byEntry = groupBy(cited, ({ entryId }) => entryId)
  const ids = [...byEntry].sort((a, b) => b[1].length - a[1].length).map(([id]) => id)
  const grounds: Ground[] = []
  for (const batch of inBatches(ids.slice(0, MOST_READ), ENTRIES_PER_QUERY)) {
    const rows = await db().entry.findMany({
      where: { id: { in: batch } },
      include: { anchors: { where: ANCHORED } },
    })
    for await (const { anchors, ...row } of yieldingToRequests(rows)) {
      const entry = toEntry(row)
      const weightOf = weigher(entry, quotableOf(index, entry).body)
      const weights = weightsOfFiles(anchors.map(toAnchor), weightOf)
      for (const file of unique(byEntry.get(entry.id)!.map((each) => each.file)))
        grounds.push(...groundIn(file, entry, weightOf, weights))
    }
  }
  return grounds
}

/** A folder that is only named is too wide to count. One that a lead chose, or that a cited file was split into, is not. */
function withFolderAnchors({ files, folderAnchors }: Work): WorkFile[] {
  const counting = folderAnchors.filter(
    ({ target, state, name }) => target || (state === 'moved' && grammarOf(name)),
  )
  return files.map((file) => {
    const around = counting.filter(({ path }) =>
      file.names.some((name) => name.startsWith(`${path}/`)),
    )
    return { ...file, anchors: [...file.anchors, ...around] }
  })
}

/** Links to other documents and names of folders would only thin out the shares. */
function weightsOfFiles(anchors: Anchor[], weightOf: (anchor: Anchor) => number): number[] {
  const isCode = ({ path }: Anchor): boolean => /\.\w+$/.test(path!) && roleOf(path!) !== 'docs'
  const counted = anchors.some(isCode) ? anchors.filter(isCode) : anchors
  return Array.from(groupBy(counted, ({ path }) => path).values(), (own) => sum(own.map(weightOf)))
}

function weigher(entry: Entry, body: string): (anchor: Anchor) => number {
  const emphasis = emphasisIn(entry, body)
  const listed = entry.derived.includes('files') ? [] : entry.files.map(plainPath)
  const ofListing = listed.length <= MOST_LISTED ? CHOSEN : LEAST_EMPHASIS
  return ({ name, target }) =>
    (emphasis.get(name) ?? 0) + (target ? CHOSEN : listed.includes(name) ? ofListing : 0)
}

function groundIn(
  { path, anchors, definitions, diff }: WorkFile,
  entry: Entry,
  weightOf: (anchor: Anchor) => number,
  weights: number[],
): Ground[] {
  const { id: entryId } = entry
  const own = anchors
    .filter((anchor) => anchor.entryId === entryId && weightOf(anchor) > 0)
    .sort((a, b) => weightOf(b) - weightOf(a))
  const changed = definitions ? [...definitions.edited, ...definitions.removed] : []
  const touched = own.filter(({ definition }) => definition && hasDefinition(changed, definition))
  const ground = (
    kind: Kind,
    among: Anchor[],
    reason: (first: Anchor) => string,
  ): Ground | null => {
    const weight = sum(among.map(weightOf))
    const share = among.some(({ target }) => target) ? 1 : weight / Math.max(weight, sum(weights))
    const isDweltOn = weight >= Math.max(DWELLING.weight, DWELLING.ofFirst * Math.max(...weights))
    if (weight < LEAST_EMPHASIS || (share < LEAST_SHARE && !isDweltOn)) return null
    // One mention is all of a short entry, and still says less than ten in a long one.
    const strength = STRENGTHS[kind] + (share * weight) / (weight + CHOSEN)
    // `Ledger.settle` says more than `Ledger`, which is cited with it.
    const named = among.find(({ definition }) => definition?.includes('.')) ?? among[0]!
    const names = among.map(({ name }) => name)
    const needsText = diff !== undefined && !isRuleFor(among, entry, kind)
    return { entryId, strength, reason: reason(named), names, needsText }
  }
  const standing = own.filter(({ state }) => state !== 'gone')
  const found =
    ground(
      'definition',
      touched,
      ({ definition }) => `The change touches \`${definition}\` in \`${path}\`, which it cites.`,
    ) ??
    ground('file', standing, (anchor) =>
      anchor.definition
        ? `It cites \`${anchor.definition}\`, in \`${path}\`.`
        : `It cites \`${anchor.path}\`.`,
    )
  return found ? [found] : []
}

/** The entry is meant for any work on what these anchors name. */
function isRuleFor(anchors: Anchor[], entry: Entry, kind: Kind): boolean {
  const { title, guidance, body, derived } = entry
  // Derived guidance names a file to say where the fix went, and a definition to say how to use it.
  const advice = kind === 'file' && derived.includes('guidance') ? title : `${title} ${guidance}`
  return (
    body.length <= LONGEST_RULE ||
    anchors.some(({ name, target }) => target || advice.includes(name))
  )
}
