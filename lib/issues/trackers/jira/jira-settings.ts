import { z } from 'zod'
import { AppError } from '@/lib/core/app-error'
import { shortText } from '@/lib/core/validation'
import type { Connection, FormField } from '../tracker'

const PROJECT_KEY = /^[A-Z][A-Z\d_]*$/
/** A token with scopes works only through Atlassian's gateway, where this names the site. */
const GATEWAY_PATH = /^\/ex\/jira\/[\w-]+/
const LOOPBACK = /^(?:localhost|127\.0\.0\.1|\[::1\])$/
const NO_SITE = 'Give the site’s address, such as https://acme.atlassian.net.'
const NO_KEY = 'Give the project’s key, such as SHOP for the issue SHOP-12.'

export const jiraSettingsSchema = z.object({
  url: shortText('An address', 2000).min(1, NO_SITE).prefault(''),
  name: shortText('A key', 100).min(1, NO_KEY).prefault(''),
  email: shortText('An email address', 300)
    .regex(/^[^\s:@]+@[^\s:@]+$/, 'Give the email address of the token’s account.')
    .prefault(''),
  securityLevels: shortText('The list of levels', 1000).default(''),
  showsCustomers: z.boolean().default(false),
})
export type JiraSettings = z.infer<typeof jiraSettingsSchema>

export const JIRA_FIELDS: FormField[] = [
  { name: 'url', label: 'Site', placeholder: 'https://acme.atlassian.net', isRequired: true },
  { name: 'name', label: 'Project key', placeholder: 'SHOP', isRequired: true },
  {
    name: 'email',
    label: 'Email',
    type: 'email',
    hint: 'Of the account that the token belongs to. Cairn comments under its name.',
    isRequired: true,
  },
  {
    name: 'token',
    label: 'API token',
    type: 'password',
    hint: 'The account needs to browse the project, and to add, edit and delete its own comments.',
    isRequired: true,
  },
  {
    name: 'securityLevels',
    label: 'Security levels to sync',
    hint: 'Their names, with commas between. Issues with any other level are left out, since every member can read what is synced.',
  },
  {
    name: 'showsCustomers',
    label: 'On a service desk, show Cairn’s comments to customers',
    type: 'checkbox',
    hint: 'Otherwise they are internal notes.',
  },
]

export function locateProject({ url, name }: JiraSettings): Pick<Connection, 'apiUrl' | 'name'> {
  const site = URL.parse(url.includes('://') ? url : `https://${url}`)
  const isSafe =
    site?.protocol === 'https:' || (site?.protocol === 'http:' && LOOPBACK.test(site.hostname))
  if (!site || !isSafe || site.username || site.password) throw invalid('url', NO_SITE)
  if (!PROJECT_KEY.test(name.toUpperCase())) throw invalid('name', NO_KEY)
  const path = GATEWAY_PATH.exec(site.pathname)?.[0] ?? ''
  return { apiUrl: site.origin + path, name: name.toUpperCase() }
}

/** Whether an issue with this security level, or with none, may be shown to every member. */
export function isLevelSynced({ securityLevels }: JiraSettings, level?: string): boolean {
  const names = securityLevels.split(',').map((name) => name.trim().toLowerCase())
  return level === undefined || names.includes(level.trim().toLowerCase())
}

function invalid(field: string, message: string): AppError {
  return new AppError('invalid', message, { [field]: message })
}
