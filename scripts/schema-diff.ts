// @prisma/schema-engine-wasm is an internal API. It is pinned to the exact version of
// @prisma/engines-version, and is upgraded together with Prisma.
import fs from 'node:fs'
import { createRequire } from 'node:module'
import path from 'node:path'
import {
  bindMigrationAwareSqlAdapterFactory,
  type ErrorCapturingSqlDriverAdapterFactory,
  type SqlDriverAdapter,
} from '@prisma/driver-adapter-utils'
import type { DiffTarget, SchemaEngine } from '@prisma/schema-engine-wasm'
import type { Provider } from '@/lib/db/database-location'
import { withProvider } from './prisma-schema'

interface Bindings extends WebAssembly.ModuleImports {
  SchemaEngine: typeof SchemaEngine
  __wbg_set_wasm(exports: WebAssembly.Exports): void
}

const engineClass = await loadEngine()

/** SQL that turns `before` (null for an empty database) into `after`; null if they match. */
export async function diffSchemas(
  provider: Provider,
  before: string | null,
  after: string,
): Promise<string | null> {
  const side = (schema: string): DiffTarget => ({
    tag: 'schemaDatamodel',
    files: [{ path: 'schema.prisma', content: withProvider(schema, provider) }],
  })
  const engine = await engineClass.new(
    { datamodels: [['schema.prisma', withProvider(after, provider)]] },
    () => {},
    adapterWithoutDatabase(provider),
  )
  const { exitCode, stdout } = await engine.diff({
    from: before === null ? { tag: 'empty' } : side(before),
    to: side(after),
    script: true,
    exitCode: true,
    filters: { externalTables: [], externalEnums: [] },
  })
  if (exitCode === 0 || !stdout) return null
  // Creating the schema needs a privilege that a hosted database's user often lacks.
  return stdout.replace(/^-- CreateSchema\n.*\n\n/, '')
}

/** The package's entry point imports its .wasm as a module, which Node 20 cannot do. */
async function loadEngine(): Promise<typeof SchemaEngine> {
  const folder = path.dirname(createRequire(import.meta.url).resolve('@prisma/schema-engine-wasm'))
  const untypedModule: string = '@prisma/schema-engine-wasm/schema_engine_bg'
  const bindings = (await import(untypedModule)) as Bindings
  const bytes = fs.readFileSync(path.join(folder, 'schema_engine_bg.wasm'))
  const { instance } = await WebAssembly.instantiate(bytes, { './schema_engine_bg.js': bindings })
  // The engine reports a panic through this global; without it the message is lost.
  Object.assign(globalThis, { PRISMA_WASM_PANIC_REGISTRY: { set_message: console.error } })
  bindings.__wbg_set_wasm(instance.exports)
  const start = instance.exports.__wbindgen_start as () => void
  start()
  return bindings.SchemaEngine
}

/** The engine insists on an adapter, but takes only the SQL dialect from it. */
function adapterWithoutDatabase(provider: Provider): ErrorCapturingSqlDriverAdapterFactory {
  const identity = {
    provider: provider === 'postgresql' ? 'postgres' : 'sqlite',
    adapterName: 'none',
  } as const
  const connect = async (): Promise<SqlDriverAdapter> => ({
    ...identity,
    queryRaw: async () => ({ columnNames: [], columnTypes: [], rows: [] }),
    executeRaw: async () => 0,
    executeScript: async () => {},
    startTransaction: () => Promise.reject(new Error('Comparing schemas needs no transaction')),
    dispose: async () => {},
  })
  return bindMigrationAwareSqlAdapterFactory({ ...identity, connect, connectToShadowDb: connect })
}
