import { execFileSync } from 'node:child_process'
import fs from 'node:fs'
import path from 'node:path'
import { OPERATOR } from '@/lib/access/actor'
import { authorize, type Access } from '@/lib/access/authorize'
import { readEnv } from '@/lib/core/env'
import { db } from '@/lib/db/client'
import { toEntry, type Entry } from '@/lib/db/records/entry'
import { createProject } from '@/lib/projects/create-project'
import { runImport } from '@/lib/transfer/importing/run-import'
import { diskSource } from '@/lib/transfer/sources/disk-source'
import { readSources } from '@/lib/transfer/sources/read-sources'
import { connectRepository } from '@/lib/workflows/repository/connect-repository'

const WRITE_UPS = 'docs/solutions'

/** A project whose repository is a clone that can be put at any commit, with that commit's write-ups. */
export class PastLibrary {
  private imported = ''

  private constructor(
    private readonly folder: string,
    readonly access: Access<'issue.import'>,
  ) {}

  static async open(checkout: string): Promise<PastLibrary> {
    const key = `P${await db().project.count()}`
    const folder = path.join(readEnv().dataDir, key)
    execFileSync('git', ['clone', '--quiet', '--shared', '--no-checkout', checkout, folder])
    execFileSync('git', ['-C', folder, 'sparse-checkout', 'set', '--no-cone', `/${WRITE_UPS}/`])
    await createProject(OPERATOR, { key, name: key })
    await connectRepository(await authorize(OPERATOR, key, 'repository.connect'), folder)
    return new PastLibrary(folder, await authorize(OPERATOR, key, 'issue.import'))
  }

  git(...args: string[]): string {
    return execFileSync('git', ['-C', this.folder, ...args], { encoding: 'utf8' }).trim()
  }

  async moveTo(commit: string): Promise<void> {
    this.git('checkout', '--quiet', '--force', '--detach', commit)
    const tree = this.git('ls-tree', 'HEAD', WRITE_UPS)
    if (tree === this.imported || !fs.existsSync(path.join(this.folder, WRITE_UPS))) return
    await runImport(this.access, readSources([await diskSource(this.folder)]), { isDryRun: false })
    this.imported = tree
  }

  /** Those whose write-ups are there. */
  async entries(): Promise<Entry[]> {
    const rows = await db().entry.findMany({ where: { projectId: this.access.project.id } })
    return rows
      .map(toEntry)
      .filter(({ source }) => source && fs.existsSync(path.join(this.folder, source)))
  }
}
