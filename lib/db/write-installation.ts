import { db, transaction } from './client'

/** A transaction for accounts and new projects. They run one at a time, so a check holds. */
export function writeInstallation<Result>(work: () => Promise<Result>): Promise<Result> {
  return transaction(async () => {
    await db().installation.upsert({
      where: { id: 1 },
      create: { id: 1 },
      update: { changeCount: { increment: 1 } },
    })
    return work()
  })
}
