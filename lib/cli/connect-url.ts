import fs from 'node:fs'
import path from 'node:path'
import { pathToFileURL } from 'node:url'
import { OPERATOR } from '@/lib/access/actor'
import { authorize } from '@/lib/access/authorize'
import { AppError } from '@/lib/core/app-error'
import { hasRepository } from '@/lib/model/project'
import { isGitUrl, repositoryName } from '@/lib/model/repository-location'
import { updateProject } from '@/lib/projects/update-project'
import { refreshClone } from '@/lib/repository/clone'
import type { ImportSource } from '@/lib/transfer/sources/import-source'
import { readSources } from '@/lib/transfer/sources/read-sources'
import { repositorySource } from '@/lib/transfer/sources/repository-source'
import { findConnection, saveConnection } from '@/lib/workflows/repository/connect-repository'
import { chooseDestination, createIfMissing } from './choose-destination'
import { printNotice } from './run-command'

/** The URL among what is to be imported. A bare repository counts, since it has to be cloned too. */
export function findUrl(paths: string[]): string | null {
  const isBare = (given: string): boolean =>
    ['HEAD', 'objects', 'refs'].every((name) => fs.existsSync(path.join(given, name)))
  const url = paths.find((given) => isGitUrl(given) || isBare(given))
  if (!url) return null
  if (paths.length > 1) throw new AppError('invalid', 'Import a repository’s URL by itself.')
  return isGitUrl(url) ? url : pathToFileURL(url).href
}

/** Connects a project to the URL, and returns the files of its clone that a check would import. */
export async function connectUrl(
  url: string,
  options: { project?: string; review?: boolean; dryRun?: boolean },
): Promise<{ key: string; source: ImportSource }> {
  if (options.dryRun)
    throw new AppError(
      'invalid',
      'A dry run needs the files. Clone the repository, and name its folder.',
    )
  const connection = await findConnection(url)
  const name = repositoryName(url)
  const { key, isNew } = await chooseDestination(options.project, readSources([]), [name])
  if (isNew) await createIfMissing(key)
  const access = await authorize(OPERATOR, key, 'repository.connect')
  if (!hasRepository(access.project)) {
    // Later checks must not serve unread what this import was told to hold back.
    if (options.review)
      await updateProject(await authorize(OPERATOR, key, 'settings.manage'), {
        repositoryImport: 'review',
      })
    await saveConnection(access, connection)
  } else if (access.project.repositoryUrl !== url) {
    throw new AppError(
      'conflict',
      `${key} is connected to another repository. Name a new project with --project, or run: cairn project set ${key} --repo URL`,
    )
  }
  printNotice(`Fetching ${url}…`)
  const { project } = await authorize(OPERATOR, key, 'project.read')
  await refreshClone(project)
  return { key, source: await (await repositorySource(project))!.read() }
}
