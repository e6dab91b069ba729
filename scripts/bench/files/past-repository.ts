import { execFileSync } from 'node:child_process'
import fs from 'node:fs'
import path from 'node:path'
import { OPERATOR } from '@/lib/access/actor'
import { authorize, type Access } from '@/lib/access/authorize'
import { readEnv } from '@/lib/core/env'
import { db } from '@/lib/db/client'
import { requestJob } from '@/lib/jobs/job-queue'
import { createProject } from '@/lib/projects/create-project'
import { toChangeCandidate } from '@/lib/ranking/changes/change-candidate'
import { History } from '@/lib/ranking/changes/history'
import { changeText } from '@/lib/ranking/documents'
import { readHistoryJob } from '@/lib/repository/changes/read-history'
import { openIndex } from '@/lib/search/open-index'
import type { ProjectIndex } from '@/lib/search/project-index'
import { seeJobThrough } from '@/lib/workflows/background/run-jobs'
import { connectRepository } from '@/lib/workflows/repository/connect-repository'

/**
 * A project whose repository borrows a checkout's commits and has one branch. Cairn reads it as it
 * would any other, so the history is the ancestors of where that branch is, and no later commit.
 */
export class PastRepository {
  private constructor(
    private readonly checkout: string,
    private readonly folder: string,
    private readonly access: Access,
    readonly index: ProjectIndex,
  ) {}

  static async open(checkout: string, key: string): Promise<PastRepository> {
    const folder = path.join(readEnv().dataDir, key)
    const objects = git(checkout, ['rev-parse', '--path-format=absolute', '--git-path', 'objects'])
    execFileSync('git', ['init', '--quiet', folder])
    fs.writeFileSync(path.join(folder, '.git', 'objects', 'info', 'alternates'), objects)
    await createProject(OPERATOR, { key, name: key })
    await connectRepository(await authorize(OPERATOR, key, 'repository.connect'), folder)
    const access = await authorize(OPERATOR, key, 'project.read')
    return new PastRepository(checkout, folder, access, (await openIndex(access)).index)
  }

  /** Asks the checkout. */
  git(args: string[], input?: string): Buffer {
    return git(this.checkout, args, input)
  }

  async readHistoryTo(commit: string): Promise<void> {
    git(this.folder, ['update-ref', 'HEAD', String(this.git(['rev-parse', commit])).trim()])
    const job = await seeJobThrough((await requestJob(this.access.project.id, readHistoryJob)).id)
    if (job?.error) throw new Error(job.error)
    await openIndex(this.access)
  }

  /** The history as a shallow clone would have it. */
  async lastChanges(count: number): Promise<History> {
    const changes = await db().change.findMany({
      where: { projectId: this.access.project.id },
      include: { files: true, references: true },
      orderBy: { position: 'desc' },
      take: count,
    })
    const history = new History(this.index.template)
    for (const change of changes) history.set(changeText(change), toChangeCandidate(change))
    return history
  }
}

function git(folder: string, args: string[], input?: string): Buffer {
  return execFileSync('git', ['-C', folder, ...args], { input, maxBuffer: 2 ** 30 })
}
