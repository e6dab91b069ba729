import Link from 'next/link'
import { Fragment, type ReactNode } from 'react'
import type { ProjectPaths } from '@/components/project/paths'
import type { CodeTree } from '@/lib/workflows/code-map/code-tree'

interface PathHeadingProps {
  to: ProjectPaths
  path: string
  tree: CodeTree
}

/** Each folder on the way is a link, unless it is no longer there. */
export function PathHeading({ to, path, tree }: PathHeadingProps): ReactNode {
  const names = path.split('/')
  return (
    <h1 className="text-xl tracking-tight wrap-anywhere text-muted">
      {names.slice(0, -1).map((name, at) => {
        const folder = names.slice(0, at + 1).join('/')
        return (
          <Fragment key={folder}>
            {tree.has(folder) ? (
              <Link
                prefetch={false}
                href={to.code(folder)}
                className="hover:text-ink hover:underline"
              >
                <bdi>{name}</bdi>
              </Link>
            ) : (
              <bdi>{name}</bdi>
            )}
            <span className="mx-1">/</span>
          </Fragment>
        )
      })}
      <bdi className="font-semibold text-ink">{names.at(-1)}</bdi>
    </h1>
  )
}
