import { z } from 'zod'
import { AppError } from '@/lib/core/app-error'
import type { Connection, TrackerDetails } from '../tracker'
import type { JiraRequests } from './jira-requests'
import type { JiraSettings } from './jira-settings'

const projectSchema = z.object({
  id: z.string().regex(/^\d+$/),
  key: z.string(),
  projectTypeKey: z.string(),
})
const permissionsSchema = z.object({
  permissions: z.object({ BROWSE_PROJECTS: z.object({ havePermission: z.boolean() }) }),
})

export interface JiraProject {
  id: string
  key: string
  /** The address that people open. */
  site: string
  isServiceDesk: boolean
}

/** By its id once that is known, since its key can change and then be given to another. */
export async function readProject(
  { send }: JiraRequests,
  { apiUrl, name, source }: Connection<JiraSettings>,
): Promise<JiraProject> {
  const route = `GET /project/${source ? projectIdIn(source) : name}`
  const { id, key, projectTypeKey } = await send(route, projectSchema)
  const isGateway = new URL(apiUrl).pathname !== '/'
  const { baseUrl } = isGateway
    ? await send('GET /serverInfo', z.object({ baseUrl: z.url({ protocol: /^https?$/ }) }))
    : { baseUrl: apiUrl }
  return {
    id,
    key,
    site: new URL(baseUrl).origin,
    isServiceDesk: projectTypeKey === 'service_desk',
  }
}

export async function describeProject(
  jira: JiraRequests,
  { id, key, site, isServiceDesk }: JiraProject,
  { showsCustomers }: JiraSettings,
): Promise<TrackerDetails> {
  const details = {
    name: key,
    source: `jira:${new URL(site).host}/${id}`,
    webUrl: pageOf({ site }, key),
  }
  if (await jira.isOpenToAll(`/project/${id}`))
    return { ...details, isPublic: true, audience: 'anyone, without signing in' }
  if (!isServiceDesk)
    return { ...details, isPublic: false, audience: 'everyone who can see the issue in Jira' }
  return showsCustomers
    ? { ...details, isPublic: true, audience: 'agents and the request’s customers' }
    : { ...details, isPublic: false, audience: 'agents as an internal note, and not to customers' }
}

/** Jira's admins see a project even when they may not see its issues, and a search then finds none. */
export async function checkAccess({ send }: JiraRequests, { id, key }: JiraProject): Promise<void> {
  const route = `GET /mypermissions?projectId=${id}&permissions=BROWSE_PROJECTS`
  const { permissions } = await send(route, permissionsSchema)
  if (!permissions.BROWSE_PROJECTS.havePermission)
    throw new AppError('tracker-refused', `The token’s account may not browse ${key}’s issues.`)
}

/** Of a project or an issue. */
export function pageOf({ site }: Pick<JiraProject, 'site'>, key: string): string {
  return `${site}/browse/${key}`
}

export function projectIdIn(source: string): string {
  return source.slice(source.lastIndexOf('/') + 1)
}
