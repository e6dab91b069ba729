import path from 'node:path'
import { z } from 'zod'
import { AppError } from './app-error'
import { validate } from './validation'

const DEFAULT_MODEL = 'Xenova/all-MiniLM-L6-v2'
/** Node's fetch gives up by itself after 300. */
const TIMEOUT_RANGE = 'CAIRN_MODEL_TIMEOUT must be a number of seconds, up to 300.'

const optionalText = z.string().trim().optional()
const address = (name: string, example: string): z.ZodOptional<z.ZodURL> =>
  z.url({ protocol: /^https?$/, error: `${name} must be an address like ${example}.` }).optional()

const envSchema = z.object({
  CAIRN_DATA_DIR: z.string().default('.cairn'),
  DATABASE_URL: z
    .string()
    .regex(/^postgres(ql)?:\/\//, 'DATABASE_URL must start with postgresql://, or be unset.')
    .optional(),
  CAIRN_PUBLIC_URL: address('CAIRN_PUBLIC_URL', 'https://cairn.example.com'),
  CAIRN_EMBEDDINGS: optionalText,
  CAIRN_EMBEDDINGS_URL: address('CAIRN_EMBEDDINGS_URL', 'http://localhost:11434/v1'),
  CAIRN_EMBEDDINGS_KEY: optionalText,
  CAIRN_MODEL_TIMEOUT: z.coerce
    .number(TIMEOUT_RANGE)
    .positive(TIMEOUT_RANGE)
    .max(300, TIMEOUT_RANGE)
    .default(240),
  CAIRN_OIDC_ISSUER: address('CAIRN_OIDC_ISSUER', 'https://login.example.com'),
  CAIRN_OIDC_CLIENT_ID: optionalText,
  CAIRN_OIDC_CLIENT_SECRET: optionalText,
  CAIRN_TOKEN: optionalText,
  CAIRN_SECRET: z.string().min(32, 'CAIRN_SECRET must be at least 32 characters.').optional(),
})

export interface Env {
  dataDir: string
  databaseUrl?: string
  publicUrl?: string
  secret?: string
  /** Whom `cairn mcp` serves. */
  token?: string
  signOn: { issuer: string; clientId: string; clientSecret: string } | null
  modelTimeoutMs: number
  /** Null when they are off. */
  embeddings: { model: string; url?: string; key?: string } | null
}

/** The one place where Cairn's environment variables are read, apart from `cairn hook`. */
export function readEnv(): Env {
  // An empty variable counts as unset.
  const given = Object.keys(envSchema.shape).map((name) => [name, process.env[name] || undefined])
  const env = validate(envSchema, Object.fromEntries(given))
  return {
    dataDir: path.resolve(/* turbopackIgnore: true */ env.CAIRN_DATA_DIR),
    databaseUrl: env.DATABASE_URL,
    publicUrl: env.CAIRN_PUBLIC_URL && new URL(env.CAIRN_PUBLIC_URL).origin,
    secret: env.CAIRN_SECRET,
    token: env.CAIRN_TOKEN,
    signOn: signOnOf(env),
    modelTimeoutMs: Math.ceil(env.CAIRN_MODEL_TIMEOUT * 1000),
    embeddings: embeddingsOf(env),
  }
}

/** What must not reach a log. It does not validate, since logging must not fail. */
export function secretsInEnv(): string[] {
  const { env } = process
  const databasePassword = URL.parse(env.DATABASE_URL ?? '')?.password
  const keys = [env.CAIRN_EMBEDDINGS_KEY, env.CAIRN_OIDC_CLIENT_SECRET, env.CAIRN_TOKEN]
  return [env.CAIRN_SECRET, databasePassword, ...keys].flatMap((secret) => secret || [])
}

function signOnOf(env: z.output<typeof envSchema>): Env['signOn'] {
  const issuer = env.CAIRN_OIDC_ISSUER?.replace(/\/$/, '')
  const { CAIRN_OIDC_CLIENT_ID: clientId, CAIRN_OIDC_CLIENT_SECRET: clientSecret } = env
  if (!issuer) return null
  if (clientId && clientSecret && env.CAIRN_PUBLIC_URL) return { issuer, clientId, clientSecret }
  throw new AppError(
    'invalid',
    'CAIRN_OIDC_ISSUER also needs CAIRN_OIDC_CLIENT_ID, CAIRN_OIDC_CLIENT_SECRET and CAIRN_PUBLIC_URL.',
  )
}

function embeddingsOf(env: z.output<typeof envSchema>): Env['embeddings'] {
  const { CAIRN_EMBEDDINGS: model, CAIRN_EMBEDDINGS_URL: url, CAIRN_EMBEDDINGS_KEY: key } = env
  if (/^(?:off|false|no|none|0)$/i.test(model ?? '')) return null
  const named = /^(?:on|true|yes|1)$/i.test(model ?? '') ? undefined : model
  if (url && !named) {
    throw new AppError(
      'invalid',
      'CAIRN_EMBEDDINGS_URL is set, so CAIRN_EMBEDDINGS must name one of that server’s models.',
    )
  }
  return { model: named || DEFAULT_MODEL, url, key }
}
