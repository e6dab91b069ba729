import { execFileSync } from 'node:child_process'
import { db } from '@/lib/db/client'
import type { Prisma } from '@/lib/db/rows'
import { connectRepository, requestSync } from '@/lib/workflows/repository/connect-repository'
import { doBackgroundWork } from './events'
import { git, scratchFolder, writeFiles, type Files } from './files'
import { newProject, reopen } from './projects'

export function emptyRepository() {
  const folder = scratchFolder()
  git(folder, 'init', '--initial-branch=main')
  return folder
}

/** Without files, it adds one of its own. */
export function commitAs(folder: string, message: string, files?: Files, author = 'Test') {
  writeFiles(folder, files ?? { [`${crypto.randomUUID()}.txt`]: crypto.randomUUID() })
  git(folder, 'add', '--all')
  git(folder, 'commit', '--message', message, `--author=${author} <author@example.com>`)
  return git(folder, 'rev-parse', 'HEAD')
}

export function mergeBranch(folder: string, name: string, message: string, work: () => unknown) {
  const base = git(folder, 'branch', '--show-current')
  git(folder, 'switch', '--create', name)
  work()
  git(folder, 'switch', base)
  git(folder, 'merge', '--no-ff', '--message', message, name)
  return git(folder, 'rev-parse', 'HEAD')
}

export function addEmptyCommits(folder: string, count: number) {
  const input = Array.from(
    { length: count },
    (_, at) =>
      `commit refs/heads/main\ncommitter Test <test@example.com> now\ndata <<END\nCommit ${at + 1}\nEND\n${at === 0 ? 'from refs/heads/main^0\n' : ''}\n`,
  ).join('')
  execFileSync('git', ['-C', folder, 'fast-import', '--quiet', '--date-format=now'], { input })
}

/** A project that has read this repository. */
export async function connected(location: string, contents?: Files) {
  const project = await newProject(contents)
  await connectRepository(project, location)
  await doBackgroundWork(project)
  const access = await reopen(project.project.key)
  const changes = (where: Prisma.ChangeWhereInput = {}) =>
    db().change.findMany({
      where: { projectId: access.project.id, position: { not: null }, ...where },
      include: { files: { orderBy: { path: 'asc' } } },
      orderBy: { position: 'desc' },
    })
  return {
    access,
    changes,
    titles: async (where?: Prisma.ChangeWhereInput) =>
      (await changes(where)).map(({ title }) => title),
    async sync() {
      await requestSync(access)
      await doBackgroundWork(access)
    },
  }
}
