import path from 'node:path'
import { readEnv } from '@/lib/core/env'

export const PROVIDERS = ['sqlite', 'postgresql'] as const
export type Provider = (typeof PROVIDERS)[number]

export type DatabaseLocation =
  { provider: 'sqlite'; file: string } | { provider: 'postgresql'; url: string }

export function databaseLocation(): DatabaseLocation {
  const { databaseUrl, dataDir } = readEnv()
  if (databaseUrl) return { provider: 'postgresql', url: databaseUrl }
  return { provider: 'sqlite', file: path.join(dataDir, 'cairn.db') }
}
