import fs from 'node:fs'
import path from 'node:path'
import { appRoot } from '@/lib/core/app-root'
import type { Provider } from '@/lib/db/database-location'

export function readSchema(): string {
  return fs.readFileSync(path.join(appRoot(), 'prisma', 'schema.prisma'), 'utf8')
}

/** Swaps the datasource's provider, leaving the generator's alone. */
export function withProvider(schema: string, provider: Provider): string {
  return schema.replace(/(datasource\s+\w+\s*\{[^}]*?provider\s*=\s*)"\w+"/, `$1"${provider}"`)
}
