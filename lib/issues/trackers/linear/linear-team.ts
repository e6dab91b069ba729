import { z } from 'zod'
import { AppError } from '@/lib/core/app-error'
import type { TrackerDetails } from '../tracker'
import { identified, named } from './linear-records'
import type { Send } from './linear-requests'

const QUERY = `query ($filter: TeamFilter) {
  organization { name urlKey }
  teams(filter: $filter, first: 1) {
    nodes { id key name visibility integrationsSettings { slackIssueNewComment } }
  }
}`

const slug = z.string().regex(/^[^\s()<>/]+$/)
const teamSchema = identified.extend({
  key: slug,
  name: z.string(),
  visibility: z.string(),
  integrationsSettings: z.object({ slackIssueNewComment: z.boolean().nullable() }).nullable(),
})
const replySchema = z.object({
  organization: named.extend({ urlKey: slug }),
  teams: z.object({ nodes: z.array(teamSchema) }),
})

/** A team's id is a UUID, so it needs no host, and the same team is known behind a proxy. */
export const sourceOf = (teamId: string): string => `linear/${teamId}`
export const teamIdIn = (source: string): string => source.slice('linear/'.length)

/** By `source` once that is known, since a team's key can be changed. */
export async function describeTeam(
  send: Send,
  { name, source, workspace }: { name: string; source: string | null; workspace?: string },
): Promise<TrackerDetails> {
  const filter = source ? { id: { eq: teamIdIn(source) } } : { key: { eq: name } }
  const { organization, teams } = (await send(QUERY, { filter }, replySchema)).data
  if (!source && workspace && workspace !== organization.urlKey.toLowerCase()) {
    const message = `The API key is for the workspace ${organization.urlKey}, and not for ${workspace}.`
    throw new AppError('invalid', message, { token: message })
  }
  const [team] = teams.nodes
  if (!team)
    throw new AppError(
      'not-found',
      `${organization.name} has no team ${name} in Linear, or Cairn’s API key cannot see it.`,
    )
  return {
    name: team.key,
    source: sourceOf(team.id),
    webUrl: `https://linear.app/${organization.urlKey}/team/${team.key}`,
    // Linear's "public" means the workspace.
    isPublic: false,
    audience: audienceOf(team, organization.name),
  }
}

function audienceOf(team: z.output<typeof teamSchema>, workspace: string): string {
  const narrower: Record<string, string | undefined> = {
    private: `the private team ${team.name}, and anyone the issue is shared with`,
    restricted: `${team.name}, the private team that it is part of, and anyone the issue is shared with`,
  }
  const readers =
    narrower[team.visibility] ??
    `everyone in the workspace ${workspace}, and the guests of ${team.name}`
  const slack = team.integrationsSettings?.slackIssueNewComment
    ? ' The team has new comments posted to its Slack channel.'
    : ''
  return `${readers}.${slack} It stays out of threads that are synced with Slack or with customers`
}
