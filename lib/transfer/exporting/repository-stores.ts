import type { EntryRecord, JsonObject } from '@/lib/formats/format'
import { formatNamed } from '@/lib/formats/formats'
import { placePaths } from '@/lib/formats/placing'
import { readFiles } from '@/lib/formats/read-files'
import { insideStore } from '@/lib/formats/reading/paths'
import type { Format } from '@/lib/formats/writer'
import type { Project } from '@/lib/projects/project-model'
import { arrivalOf, type Completed } from '../importing/entry-arrivals'
import { matchEntries } from '../importing/match-entries'
import type { Known, Match } from '../importing/match-records'
import { depthOf, withoutSecrets } from '../sources/read-sources'
import { repositorySource, type RepositorySource } from '../sources/repository-source'

export interface RecordInStore {
  match: Match<Completed>
  /** As it is in the file, secrets and all. */
  original: JsonObject
  known?: Known
  entryId?: string
}

export interface RepositoryStore {
  format: Format
  path: string
  collection?: { name: string; cap: number | null }
  /** By path inside the store. */
  files: Map<string, Uint8Array>
  records: RecordInStore[]
  /** A file that Cairn cannot rewrite safely, which keeps it from touching the store. */
  unreadable?: string
}

/** The part of a project's repository that can hold entries; null if it has no repository. */
export function knowledgeSource(project: Project): Promise<RepositorySource | null> {
  return repositorySource(project, ({ holdsOnlyIssues }) => !holdsOnlyIssues)
}

/** The knowledge in a repository as it is now, tied to the entries that it became. */
export async function readRepositoryStores(
  project: Project,
  repository: RepositorySource,
): Promise<RepositoryStore[]> {
  const { files, origin, problems: unloaded } = await repository.read()
  const raw = readFiles(files, { dateOrder: 'unset' })
  // In an import's order, so that the same one of two copies counts.
  raw.stores.sort((a, b) => depthOf(a) - depthOf(b))
  const quiet = { artifactLimit: project.settings.artifactsPerEntry, warn: (): void => {} }
  const arrivals = withoutSecrets(raw).stores.map((store) =>
    store.entries.map((record) => arrivalOf(quiet, { ...store, origin }, record)),
  )
  const { matches, writtenFrom } = await matchEntries(project.id, arrivals.flat(), quiet.warn)

  const placements = placePaths([
    ...files.map(({ path }) => path),
    ...unloaded.map(({ file }) => file),
  ])
  const refused = [...unloaded, ...raw.problems]
    .filter(({ severity }) => severity === 'error')
    .map(({ file }) => file)
  const compressed = files
    .map(({ path }) => path)
    .filter((path) => /\.(?:md|json|ya?ml)\.gz$/i.test(path))
  const remaining = matches.values()
  const toRecord = ({ original }: EntryRecord): RecordInStore => {
    const match = remaining.next().value!
    const known =
      'known' in match ? match.known : match.status === 'superseded' ? match.newer : undefined
    return { match, original, known, entryId: known?.targetId ?? writtenFrom.get(match) }
  }

  return raw.stores.map(({ format, path, collection, entries }) => {
    const isOwn = (file: string): boolean =>
      placements.get(file)?.store === path && placements.get(file)?.format.name === format
    return {
      format: formatNamed(format),
      path,
      collection,
      files: new Map(
        files
          .filter((file) => isOwn(file.path))
          .map((file) => [insideStore(file.path, path), file.bytes]),
      ),
      records: entries.map(toRecord),
      unreadable: [...refused, ...compressed].find(isOwn),
    }
  })
}
