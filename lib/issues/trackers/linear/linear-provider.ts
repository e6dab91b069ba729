import { z } from 'zod'
import { shortText } from '@/lib/core/validation'
import type { TrackerProvider } from '../tracker'
import { keyIn, locate } from './linear-addresses'
import { linearMarking } from './linear-marking'
import { linearTextRules } from './linear-text'
import { linearTracker } from './linear-tracker'
import { linearWebhook } from './linear-webhook'

const ADDRESS = 'Enter an address like https://proxy.example.com/graphql, with no password in it.'

const settingsSchema = z.object({
  name: shortText('A team', 500).min(1, 'Name the team.').prefault(''),
  /** Of the API, when it is reached through a proxy. */
  url: z
    .union([z.literal(''), z.url({ protocol: /^https?$/ }).regex(/^[^@?#]{1,2000}$/)], ADDRESS)
    .default(''),
  allowsBacklinks: z.boolean().default(false),
})

export const linear: TrackerProvider<z.infer<typeof settingsSchema>> = {
  label: 'Linear',
  keyPrefix: 'LIN',
  // Linear states no limit, so this is Cairn's own.
  maxTextLength: 65_536,
  locate,
  keyIn,
  connect: linearTracker,
  textRules: linearTextRules,
  marking: linearMarking,
  webhook: linearWebhook,

  settingsSchema,
  fields: [
    {
      name: 'name',
      label: 'Linear team',
      placeholder: 'Its key, such as ENG, or its address',
      hint: 'Every member of this project can read the team’s issues, also if the team is private.',
      isRequired: true,
    },
    { name: 'url', label: 'API address', placeholder: 'Empty, unless you use a proxy' },
    {
      name: 'token',
      label: 'API key',
      type: 'password',
      hint: 'A personal API key that may read and write in this team. Comments appear under its owner’s name. It is stored encrypted, and never shown again.',
    },
    {
      name: 'allowsBacklinks',
      label: 'Link to the issues that a report names, which Linear then marks as related',
      type: 'checkbox',
    },
  ],
}
