import { defineConfig } from 'vitest/config'

const DATABASE_TESTS = '{lib,scripts}/**/*.db.test.ts'
/** These are slow, and test doors, git, samples and the model more than queries, so they run on SQLite alone. */
const SLOW_ON_ANY_DATABASE = [
  'lib/cli/commands.db.test.ts',
  'lib/mcp/mcp.db.test.ts',
  'lib/web/every-door.db.test.ts',
  'lib/transfer/exporting/patch.db.test.ts',
  'lib/transfer/samples.db.test.ts',
  'lib/embeddings/real-model.db.test.ts',
  'scripts/bench/quality.db.test.ts',
]
const database = { include: [DATABASE_TESTS], setupFiles: ['lib/testing/database-setup.ts'] }
const hasPostgres = Boolean(process.env.CAIRN_TEST_POSTGRES)

export default defineConfig({
  resolve: { alias: { '@': import.meta.dirname } },
  test: {
    globalSetup: 'lib/testing/announce-skips.ts',
    // Much of a database test is waiting, so there are more workers than cores.
    maxWorkers: '150%',
    testTimeout: 120_000,
    hookTimeout: 120_000,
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
      ...(hasPostgres
        ? [
            {
              extends: true as const,
              test: {
                name: 'postgresql',
                ...database,
                exclude: SLOW_ON_ANY_DATABASE,
                env: { CAIRN_TEST_ON: 'postgresql' },
              },
            },
          ]
        : []),
    ],
  },
})
