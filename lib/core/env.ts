import path from 'node:path'
import { z } from 'zod'
import { validate } from './validation'

const unsetIfEmpty = (value: unknown): unknown => (value === '' ? undefined : value)

const envSchema = z.object({
  CAIRN_DATA_DIR: z.preprocess(unsetIfEmpty, z.string().default('.cairn')),
  DATABASE_URL: z.preprocess(
    unsetIfEmpty,
    z
      .string()
      .regex(/^postgres(ql)?:\/\//, 'DATABASE_URL must start with postgresql://, or be unset.')
      .optional(),
  ),
  CAIRN_PUBLIC_URL: z.preprocess(
    unsetIfEmpty,
    z
      .url({
        protocol: /^https?$/,
        error: 'CAIRN_PUBLIC_URL must be an address like https://cairn.example.com.',
      })
      .optional(),
  ),
  CAIRN_SECRET: z.preprocess(
    unsetIfEmpty,
    z.string().min(32, 'CAIRN_SECRET must be at least 32 characters.').optional(),
  ),
})

export interface Env {
  dataDir: string
  databaseUrl?: string
  publicUrl?: string
  secret?: string
}

/** The one place where Cairn's environment variables are read. */
export function readEnv(): Env {
  const env = validate(envSchema, process.env)
  return {
    dataDir: path.resolve(/* turbopackIgnore: true */ env.CAIRN_DATA_DIR),
    databaseUrl: env.DATABASE_URL,
    publicUrl: env.CAIRN_PUBLIC_URL && new URL(env.CAIRN_PUBLIC_URL).origin,
    secret: env.CAIRN_SECRET,
  }
}
