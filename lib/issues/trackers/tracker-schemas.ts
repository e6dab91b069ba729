import { z } from 'zod'
import { shortText } from '@/lib/core/validation'
import { TRACKER_PROVIDERS } from './providers'

const NAMES = Object.keys(TRACKER_PROVIDERS)

export const trackerIdSchema = z.object({ id: shortText('An id', 100) })

/** The other keys are the provider's settings, which its own schema checks. */
export const trackerSchema = z.looseObject({
  /** Of the connection to change. */
  id: trackerIdSchema.shape.id.optional(),
  provider: z.enum(NAMES, `The provider is one of: ${NAMES.join(', ')}.`).default('github'),
  /** Empty keeps the stored one, for as long as the server is the same. */
  token: shortText('A token', 2000)
    .regex(/^[!-~]*$/, 'A token has no spaces or accents.')
    .default(''),
})
export type TrackerInput = z.infer<typeof trackerSchema>

export const storedSettingsSchema = z.record(z.string(), z.unknown())
