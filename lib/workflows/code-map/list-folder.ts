import { sum } from '@/lib/core/lists'
import { pageOf } from '@/lib/core/paging'
import { roleOf } from '@/lib/ranking/files/roles'
import { isFolder, isGone, nodesIn, type CodeNode } from './code-tree'
import type { CodeMap } from './open-code-map'

export const FOLDER_ORDERS = ['name', 'entries', 'drifted', 'fixes'] as const
export type FolderOrder = (typeof FOLDER_ORDERS)[number]

export interface FolderItem {
  path: string
  /** Its path from the folder that lists it. */
  name: string
  isFolder: boolean
  isGone: boolean
  entries: number
  drifted: number
  fixes: number
  gaps: number
}

export interface FolderListing {
  items: FolderItem[]
  total: number
  /** On any page, to draw the bars against. */
  most: { entries: number; fixes: number }
}

/** A file that is often fixed, and that no entry cites. */
export interface Gap {
  path: string
  fixCount: number
  latestFix: string
}

const SHOWN_GAPS = 4
const BY_NAME = new Intl.Collator('en', { numeric: true })

/** What is in a folder. With words, whatever has them all in its path, at any depth. */
export function listFolder(
  folder: CodeNode,
  { q, sort, page }: { q: string; sort: FolderOrder; page: number },
): FolderListing {
  const words = q.toLowerCase().split(/\s+/).filter(Boolean)
  const nameOf = ({ path }: CodeNode): string =>
    path.slice(folder.path ? folder.path.length + 1 : 0)
  const nodes =
    words.length > 0
      ? nodesIn(folder).filter((node) =>
          words.every((word) => nameOf(node).toLowerCase().includes(word)),
        )
      : folder.children.map(skipBareFolders)
  const items = nodes
    .map((node) => ({
      path: node.path,
      name: nameOf(node),
      isFolder: isFolder(node),
      isGone: isGone(node),
      entries: node.entryIds.size,
      drifted: node.driftedIds.size,
      fixes: node.fixCount,
      gaps: node.gapCount,
    }))
    .sort(
      (a, b) =>
        (sort === 'name' ? 0 : b[sort] - a[sort]) ||
        Number(a.isGone) - Number(b.isGone) ||
        Number(b.isFolder) - Number(a.isFolder) ||
        BY_NAME.compare(a.name, b.name),
    )
  const most = (of: 'entries' | 'fixes'): number =>
    items.reduce((greatest, item) => Math.max(greatest, item[of]), 0)
  return {
    items: pageOf(items, page),
    total: items.length,
    most: { entries: most('entries'), fixes: most('fixes') },
  }
}

/** Nobody wants to walk src/main/java/com one step at a time. */
function skipBareFolders(node: CodeNode): CodeNode {
  const [only, ...others] = node.children
  return only && isFolder(only) && others.length === 0 && node.cited.length === 0
    ? skipBareFolders(only)
    : node
}

/** Those most worth writing up, at any depth. */
export function worstGaps({ fixes }: CodeMap, folder: CodeNode): Gap[] {
  return gapsIn(folder)
    .map(({ path }) => {
      const own = fixes.get(path)!
      const weight = sum(own.map((fix) => fix.weight))
      return { path, own, weight, isSource: roleOf(path) === 'source' }
    })
    .sort((a, b) => Number(b.isSource) - Number(a.isSource) || b.weight - a.weight)
    .slice(0, SHOWN_GAPS)
    .map(({ path, own }) => ({ path, fixCount: own.length, latestFix: own[0]!.title }))
}

function gapsIn(node: CodeNode): CodeNode[] {
  if (node.gapCount === 0) return []
  return isFolder(node) ? node.children.flatMap(gapsIn) : [node]
}
