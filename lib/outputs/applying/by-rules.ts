// The entries that say where they hold: by globs, folders or files, or by the folder of their AGENTS.md.
import zeptomatch from 'zeptomatch'
import { sharedCache } from '@/lib/core/cache'
import { inBatches, sum, unique } from '@/lib/core/lists'
import { yieldingToRequests } from '@/lib/core/yield-to-requests'
import { db } from '@/lib/db/client'
import { entryColumnsSchema } from '@/lib/db/records/entry'
import { SERVED } from '@/lib/model/entry'
import { isGlob } from '@/lib/model/globs'
import { plainPath } from '@/lib/model/paths-in-git'
import type { ProjectIndex } from '@/lib/search/project-index'
import { MOST_LISTED, STRENGTHS, type Ground } from './ground'
import type { Work } from './open-work'
import { foldersOf, PATHS_PER_QUERY } from './place-paths'

/** Each further star multiplies the time that a mismatch can take. */
const MOST_STARS = 5
const LONGEST_PATH = 250
const NOTES = ['AGENTS.md', 'CLAUDE.md']

const compiled = sharedCache<RegExp[]>('globs', { max: 2000 })
const columnsSchema = entryColumnsSchema.pick({ derived: true })

export async function byRules(
  projectId: string,
  work: Work,
  index: ProjectIndex,
): Promise<Ground[]> {
  const paths = unique(work.files.flatMap(({ names }) => names))
  const folders = unique(paths.flatMap(foldersOf))
  const places = new Set([...paths, ...folders])
  const grounds: Ground[] = []
  const listing = new Map<string, string>()
  const candidates = index.entries.items().filter(({ isServed, files }) => isServed && files[0])
  for await (const { id: entryId, files } of yieldingToRequests(candidates)) {
    const [glob, path] =
      matchOf(
        files.filter((file) => isGlob(file) || file[0] === '!'),
        paths,
      ) ?? []
    if (glob)
      grounds.push(
        ruleFor(entryId, glob, `Its rule is for \`${glob}\`, which matches \`${path}\`.`),
      )
    const listed =
      files.length <= MOST_LISTED && files.map(plainPath).find((file) => places.has(file))
    if (listed) listing.set(entryId, listed)
  }

  for (const ids of inBatches([...listing.keys()], PATHS_PER_QUERY)) {
    const rows = await db().entry.findMany({
      where: { id: { in: ids } },
      select: { id: true, derived: true, anchors: { where: { isRemoved: true } } },
    })
    for (const { id, anchors, ...row } of rows) {
      const listed = listing.get(id)!
      if (columnsSchema.parse(row).derived.includes('files')) continue
      if (anchors.some(({ name }) => name === listed)) continue
      const ground = ruleFor(id, listed, `It lists \`${listed}\`.`)
      grounds.push(paths.includes(listed) ? { ...ground, strength: STRENGTHS.file } : ground)
    }
  }

  const notes = folders.flatMap((folder) => NOTES.map((name) => `${folder}/${name}`))
  for (const batch of inBatches(notes, PATHS_PER_QUERY)) {
    const rows = await db().entry.findMany({
      where: { projectId, source: { in: batch }, ...SERVED },
      select: { id: true, source: true },
    })
    for (const { id, source } of rows)
      grounds.push(ruleFor(id, source!.replace(/[^/]+$/, ''), `It is a rule of \`${source}\`.`))
  }
  return grounds
}

/** The narrower the rule, the stronger. */
function ruleFor(entryId: string, glob: string, reason: string): Ground {
  const fixed = glob.split('/').filter((segment) => /\w/.test(segment)).length
  return { entryId, strength: STRENGTHS.rule + fixed / (fixed + 1), reason, names: [] }
}

function matchOf(globs: string[], paths: string[]): [glob: string, path: string] | null {
  const exceptions = globs.flatMap((glob) => (glob[0] === '!' ? patternsOf(glob.slice(1)) : []))
  for (const glob of globs.filter((each) => each[0] !== '!')) {
    const patterns = patternsOf(glob)
    const path = paths.find(
      (each) =>
        each.length <= LONGEST_PATH &&
        patterns.some((pattern) => pattern.test(each)) &&
        !exceptions.some((pattern) => pattern.test(each)),
    )
    if (path) return [glob, path]
  }
  return null
}

function patternsOf(given: string): RegExp[] {
  if (!compiled.has(given)) compiled.set(given, compile(given))
  return compiled.get(given)!
}

function compile(given: string): RegExp[] {
  const anchored = given.includes('/') ? given.replace(/^\.?\//, '') : `**/${given}`
  const glob = anchored.replace(/\/$/, '/**')
  if (starsIn(glob) > MOST_STARS || /\d{4}\.\.|\.\.\d{4}/.test(glob)) return []
  // `[id]` is a folder's name more often than a choice of letters.
  return unique([glob, glob.replace(/(?<!\\)[[\]]/g, '\\$&')]).flatMap((each) => {
    try {
      return zeptomatch.compile(each)
    } catch {
      return []
    }
  })
}

/** `**` counts once. Of the choices in braces only one is tried at a time, so the worst counts. */
function starsIn(glob: string): number {
  const count = (text: string): number => text.match(/\*+/g)?.length ?? 0
  const parts = glob.split(/\{([^{}]*)\}/)
  return sum(parts.map((part, at) => Math.max(...(at % 2 ? part.split(',') : [part]).map(count))))
}
