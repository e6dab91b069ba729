import { roleOf } from '@/lib/ranking/files/roles'
import { isOutdated, type CitedPlace } from './cited-places'
import type { Fix } from './recent-fixes'

/** A file or a folder. What it counts includes everything below it, and each thing once. */
export interface CodeNode {
  /** Empty for the top. */
  path: string
  children: CodeNode[]
  /** 0 where only an entry knows of it: it is gone, or Cairn keeps no copy. */
  fileCount: number
  /** Those of this very path. */
  cited: CitedPlace[]
  entryIds: Set<string>
  driftedIds: Set<string>
  fixCount: number
  gapCount: number
}

export type CodeTree = Map<string, CodeNode>

/** One fix is an accident. */
const FIXES_IN_A_GAP = 2

export function buildTree(
  files: Iterable<string>,
  cited: CitedPlace[],
  fixes: Map<string, Fix[]>,
): CodeTree {
  const tree: CodeTree = new Map([['', emptyNode('')]])
  const lineOf = (path: string): CodeNode[] => {
    if (path === '') return [tree.get('')!]
    const above = lineOf(folderOf(path))
    if (!tree.has(path)) {
      tree.set(path, emptyNode(path))
      above.at(-1)!.children.push(tree.get(path)!)
    }
    return [...above, tree.get(path)!]
  }

  for (const place of cited) {
    const line = lineOf(place.path)
    line.at(-1)!.cited.push(place)
    for (const node of line) {
      node.entryIds.add(place.entryId)
      if (isOutdated(place)) node.driftedIds.add(place.entryId)
    }
  }
  const counted = new Set<string>()
  for (const path of files) {
    const line = lineOf(path)
    const own = fixes.get(path) ?? []
    const isGap =
      own.length >= FIXES_IN_A_GAP && roleOf(path) !== 'docs' && line.at(-1)!.entryIds.size === 0
    for (const node of line) {
      node.fileCount += 1
      node.gapCount += Number(isGap)
      for (const { changeId } of own) {
        const key = `${changeId} ${node.path}`
        if (!counted.has(key)) node.fixCount += 1
        counted.add(key)
      }
    }
  }
  return tree
}

function folderOf(path: string): string {
  return path.slice(0, Math.max(path.lastIndexOf('/'), 0))
}

export function isFolder({ path, children }: CodeNode): boolean {
  return path === '' || children.length > 0
}

/** It and all below it. */
export function nodesIn(node: CodeNode): CodeNode[] {
  return [node, ...node.children.flatMap(nodesIn)]
}

/** A file that Cairn keeps no copy of, such as a picture, is there if an anchor says so. */
export function isGone({ fileCount, cited, children }: CodeNode): boolean {
  return fileCount === 0 && cited.every(({ state }) => state === 'gone') && children.every(isGone)
}

function emptyNode(path: string): CodeNode {
  return {
    path,
    children: [],
    fileCount: 0,
    cited: [],
    entryIds: new Set(),
    driftedIds: new Set(),
    fixCount: 0,
    gapCount: 0,
  }
}
