import type { TestProject } from 'vitest/node'

export default function announceSkips(project: TestProject) {
  if (!project.isRootProject()) return
  if (!process.env.CAIRN_TEST_POSTGRES) {
    console.log(
      'Skipping PostgreSQL: CAIRN_TEST_POSTGRES (the URL of a user that may create databases) is unset.',
    )
  }
  if (!process.env.CAIRN_TEST_MODEL)
    console.log(
      'Skipping the real embedding model: CAIRN_TEST_MODEL (its name or folder) is unset.',
    )
  if (!process.env.CAIRN_SHARED)
    console.log(
      'Skipping real samples, corpora and Linear’s schema: CAIRN_SHARED (their folder) is unset.',
    )
}
