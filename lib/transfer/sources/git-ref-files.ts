// Some tools keep their data on git refs of their own, outside every branch.
import type { SourceFile } from '@/lib/formats/format'
import { GIT_REFS } from '@/lib/formats/formats'
import { git } from '@/lib/repository/git'

export interface Ref {
  name: string
  commit: string
}

const MAX_VERSIONS = 2000

export async function listRefs(checkout: string): Promise<Ref[]> {
  const prefixes = GIT_REFS.map(({ prefix }) => prefix)
  const listing = await git(checkout, [
    'for-each-ref',
    '--format=%(objecttype) %(objectname) %(refname)',
    ...prefixes,
  ])
  const rows = listing.split('\n').map((line) => line.split(' '))
  return rows.flatMap(([type, commit, name]) =>
    type === 'commit' ? { name: name!, commit: commit! } : [],
  )
}

/** Each ref's file, with the versions that it builds on, named so that the oldest sorts first. */
export async function readRefs(checkout: string, refs: Ref[]): Promise<SourceFile[]> {
  const versions = new Map<string, SourceFile>()
  for (const { name, commit: tip } of refs) {
    const { path, isPartial } = GIT_REFS.find(({ prefix }) => name.startsWith(prefix))!
    const log = await git(checkout, ['rev-list', `--max-count=${MAX_VERSIONS}`, tip, '--', path])
    for (const commit of log.split('\n').filter(Boolean)) {
      const text = await git(checkout, ['cat-file', 'blob', `${commit}:${path}`]).catch(() => null)
      if (text === null || versions.has(commit)) break
      const label = `${commit === tip ? name : commit.slice(0, 12)}:${path}`
      versions.set(commit, { path, label, bytes: Buffer.from(text) })
      if (!isPartial(text)) break
    }
  }
  return [...versions.values()].reverse().map((file, at) => ({
    ...file,
    path: file.path.replace(/(?=\.\w+$)/, `-${String(at).padStart(6, '0')}`),
  }))
}
