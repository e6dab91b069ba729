import type { Element, Root, RootContent } from 'hast'
import { toTree } from '@/lib/markdown/to-tree'
import { hitId } from '@/lib/outputs/building/adjustments'
import type { Output } from '@/lib/outputs/building/output'

/**
 * An output's text as elements, with `data-hit` on the item of each hit. They are matched by
 * place: the first items of a text's lists are its groups' hits, in order.
 */
export function textTreeOf({ markdown, groups }: Output): Root | null {
  const tree = toTree(markdown)
  if (!tree) return null
  const items = elementsIn(tree)
    .filter(({ tagName }) => tagName === 'ul' || tagName === 'ol')
    .flatMap(elementsIn)
  const hits = groups.flatMap((group) => group.hits)
  for (const [at, item] of items.slice(0, hits.length).entries())
    item.properties.dataHit = hitId(hits[at]!)
  return tree
}

function elementsIn({ children }: { children: RootContent[] }): Element[] {
  return children.filter((child) => child.type === 'element')
}
