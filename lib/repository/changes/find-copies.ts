import { groupBy } from '@/lib/core/lists'
import { git, gitWithInput } from '../git'

/** What a commit changed since an earlier one, on a branch that was last worked on at `seconds`. */
export interface Work {
  commit: string
  parent: string
  seconds: number
}

/** The id of each changed file's new content, by its path. */
type Contents = Map<string, string>

/** How far back a copy is looked for, so that a busy repository costs no more. */
const MAX_COMMITS = 2000

/** The commit that brought each piece of work to the followed branch, by a squash or a rebase. */
export async function findCopies(
  folder: string,
  head: string,
  works: Work[],
): Promise<Map<Work, string>> {
  if (works.length === 0) return new Map()
  const earliest = works.reduce((least, { seconds }) => Math.min(least, seconds), Infinity)
  const limits = [`--max-count=${MAX_COMMITS}`, `--max-age=${earliest}`]
  const listing = await git(folder, [
    'rev-list',
    '--no-merges',
    '--timestamp',
    ...limits,
    head,
    '--',
  ])
  const recent = [...listing.matchAll(/^(\d+) (\w+)$/gm)]
  const contents = await readContents(folder, [
    ...works.map(({ commit, parent }) => `${commit} ${parent}`),
    ...recent.map(([, , commit]) => commit!),
  ])
  const byContent = groupBy(
    recent.flatMap(([, seconds, commit], at) => {
      const files = contents[works.length + at]!
      return [...files].map((file) => ({ file, files, commit: commit!, seconds: Number(seconds) }))
    }),
    ({ file }) => file.join('\0'),
  )

  const copies = new Map<Work, string>()
  for (const [at, work] of works.entries()) {
    const own = [...contents[at]!]
    // Others may have edited some of the files meanwhile, so one that ends up the same is enough.
    const copy = own
      .flatMap((file) => byContent.get(file.join('\0')) ?? [])
      .find(
        ({ files, seconds }) => seconds >= work.seconds && own.every(([path]) => files.has(path)),
      )
    if (copy) copies.set(work, copy.commit)
  }
  return copies
}

/** For each line, in order. Ids are compared and not texts, which a partial clone lacks. */
async function readContents(folder: string, lines: string[]): Promise<Contents[]> {
  const options = ['--stdin', '--always', '--root', '--raw', '--no-renames', '-r', '-z']
  const words = (await gitWithInput(folder, ['diff-tree', ...options], lines)).split('\0').values()
  const contents: Contents[] = []
  for (const word of words) {
    if (word.startsWith(':')) contents.at(-1)!.set(words.next().value!, word.split(' ')[3]!)
    else if (word) contents.push(new Map())
  }
  return contents
}
