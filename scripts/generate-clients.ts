import { execFileSync } from 'node:child_process'
import fs from 'node:fs'
import path from 'node:path'
import { appRoot } from '@/lib/core/app-root'
import { PROVIDERS } from '@/lib/db/database-location'
import { readSchema, withProvider } from './prisma-schema'

const generated = path.join(appRoot(), 'lib', 'db', 'generated')
const prisma = path.join(appRoot(), 'node_modules', 'prisma', 'build', 'index.js')

fs.rmSync(generated, { recursive: true, force: true })
fs.mkdirSync(generated, { recursive: true })

for (const provider of PROVIDERS) {
  const schemaFile = path.join(generated, `${provider}.prisma`)
  const schema = withProvider(readSchema(), provider)
  fs.writeFileSync(schemaFile, schema.replace(/(output\s*=\s*)".*"/, `$1"./${provider}"`))
  execFileSync(process.execPath, [prisma, 'generate', '--schema', schemaFile, '--no-hints'], {
    stdio: 'inherit',
    env: {
      // Naming any executable stops Prisma from downloading an engine that it does not use here.
      PRISMA_SCHEMA_ENGINE_BINARY: process.execPath,
      CHECKPOINT_DISABLE: '1',
      ...process.env,
    },
  })
}
