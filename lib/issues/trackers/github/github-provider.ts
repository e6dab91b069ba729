import { z } from 'zod'
import { AppError } from '@/lib/core/app-error'
import { shortText } from '@/lib/core/validation'
import type { Mark, TrackerProvider } from '../tracker'
import { githubTextRules } from './github-text-rules'
import { githubTracker } from './github-tracker'
import { githubWebhook } from './github-webhook'

const NAME =
  /^(?:https?:\/\/[^/]+\/|git@[^:]+:)?([\w-][\w.-]*\/(?!\.+(?:\/|$))[\w.-]+?)(?:\.git)?(?:\/.*)?$/

const ADDRESS = 'Enter an address like https://github.example.com, with no password in it.'

const settingsSchema = z.object({
  name: shortText('A repository', 500).min(1, 'Name the repository.').prefault(''),
  /** Of an Enterprise server or its API. */
  url: z
    .union([z.literal(''), z.url({ protocol: /^https?$/ }).regex(/^[^@?#]{1,2000}$/)], ADDRESS)
    .default(''),
  allowsBacklinks: z.boolean().default(false),
})

const firstLine = ({ projectKey, kind }: Mark): string => `<!-- cairn ${projectKey} ${kind} -->`

export const github: TrackerProvider<z.infer<typeof settingsSchema>> = {
  label: 'GitHub',
  keyPrefix: 'GH',
  maxTextLength: 65_536,
  connect: githubTracker,
  textRules: ({ webUrl, settings }) => githubTextRules({ webUrl, ...settings }),
  webhook: githubWebhook,
  marking: {
    firstLine,
    bears: ({ body }, mark) => body.startsWith(firstLine(mark)),
    bearsAny: ({ body }) => /^<!-- cairn [\w-]+ [a-z-]+ -->/.test(body),
  },

  settingsSchema,
  fields: [
    {
      name: 'name',
      label: 'GitHub repository',
      placeholder: 'owner/name, or its address',
      isRequired: true,
    },
    { name: 'url', label: 'Enterprise server', placeholder: 'Empty for github.com' },
    {
      name: 'token',
      label: 'Access token',
      type: 'password',
      hint: 'A personal access token that may read and write this repository’s issues. It is stored encrypted, and never shown again.',
    },
    {
      name: 'allowsBacklinks',
      label: 'Let a report show up on the timelines of the issues that it names',
      type: 'checkbox',
    },
  ],

  locate({ name: given, url }) {
    const name = NAME.exec(given)?.[1]
    if (!name) {
      const message = 'Name the repository like owner/name, or paste its address.'
      throw new AppError('invalid', message, { name: message })
    }
    const server =
      url ||
      URL.parse(given)?.origin ||
      `https://${/^git@([^:]+):/.exec(given)?.[1] ?? 'github.com'}`
    return { name, apiUrl: apiUrlOf(new URL(server)) }
  },

  keyIn(reference, { webUrl }) {
    const prefix = `${webUrl}/issues/`.toLowerCase()
    const rest = reference.toLowerCase().startsWith(prefix)
      ? reference.slice(prefix.length)
      : reference
    return /^(?:#|GH-)?([1-9]\d{0,8})(?:[/?#]\S*)?$/i.exec(rest)?.[1] ?? null
  },
}

/** github.com and ghe.com have a host for their API. An Enterprise Server has a path. */
function apiUrlOf({ origin, host, pathname }: URL): string {
  if (/^(?:www\.|api\.)?github\.com$/.test(host)) return 'https://api.github.com'
  if (host.endsWith('.ghe.com')) return `https://api.${host.replace(/^api\./, '')}`
  return `${origin}${pathname.replace(/\/+$/, '') || '/api/v3'}`
}
