import { defineConfig } from 'vitest/config'

const DATABASE_TESTS = '{lib,scripts}/**/*.db.test.ts'
/** They judge the ranking, which is done in memory. */
const RANKING_QUALITY = 'scripts/bench/{quality,briefs/briefs}.db.test.ts'

const database = { include: [DATABASE_TESTS], setupFiles: ['lib/testing/database-setup.ts'] }
const postgresql = {
  extends: true as const,
  test: {
    name: 'postgresql',
    ...database,
    exclude: [RANKING_QUALITY],
    env: { CAIRN_TEST_ON: 'postgresql' },
  },
}

export default defineConfig({
  resolve: { alias: { '@': import.meta.dirname } },
  test: {
    globalSetup: 'lib/testing/announce-skips.ts',
    setupFiles: ['lib/testing/file-setup.ts'],
    // Loading and warming up the code anew for each file would take longer than most files' tests.
    isolate: false,
    // Much of a database test is waiting, so no core is held back.
    maxWorkers: '100%',
    // A limit only tells that something hangs.
    testTimeout: 300_000,
    hookTimeout: 300_000,
    projects: [
      {
        extends: true,
        test: {
          name: 'unit',
          include: ['{lib,components,scripts}/**/*.test.ts'],
          exclude: [DATABASE_TESTS],
        },
      },
      { extends: true, test: { name: 'sqlite', ...database } },
      ...(process.env.CAIRN_TEST_POSTGRES ? [postgresql] : []),
    ],
  },
})
