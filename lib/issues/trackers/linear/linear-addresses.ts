import { AppError } from '@/lib/core/app-error'
import type { Connection, TrackerDetails } from '../tracker'

const API_URL = 'https://api.linear.app/graphql'
const ADDRESS = /^https:\/\/linear\.app\/([^/\s]+)\/(team|issue)\/([a-z\d]+)(?:-(\d+))?(?:[/?#]|$)/i
const TEAM_KEY = /^[a-z\d]{1,10}$/i
const ISSUE_KEY = /^(?:#|([a-z\d]+)-)?([1-9]\d{0,8})$/i

/** Of a team's page, or an issue's, which has a `number`. */
export function parseAddress(
  address: string,
): { workspace: string; teamKey: string; number?: string } | null {
  const [, workspace, page, teamKey, number] = ADDRESS.exec(address) ?? []
  if (!workspace || !teamKey) return null
  return {
    workspace: workspace.toLowerCase(),
    teamKey: teamKey.toUpperCase(),
    number: page === 'issue' ? number : undefined,
  }
}

/** Only `url` can name another server, so a pasted address never decides where the key is sent. */
export function locate(settings: {
  name: string
  url: string
}): Pick<Connection, 'apiUrl' | 'name'> {
  const name = parseAddress(settings.name)?.teamKey ?? settings.name.toUpperCase()
  if (!TEAM_KEY.test(name)) {
    const message =
      'Give the team’s key, such as ENG, or paste the address of the team or an issue.'
    throw new AppError('invalid', message, { name: message })
  }
  const { origin, host, pathname } = new URL(settings.url || API_URL)
  if (/^(?:api\.)?linear\.app$/.test(host)) return { name, apiUrl: API_URL }
  return { name, apiUrl: `${origin}${pathname === '/' ? '/graphql' : pathname}` }
}

export function keyIn(
  reference: string,
  { name, webUrl }: Pick<TrackerDetails, 'name' | 'webUrl'>,
): string | null {
  const address = parseAddress(reference)
  if (address) {
    // It may be from before the issue came to this team, which only Linear can tell.
    const isHere = address.number && address.workspace === parseAddress(webUrl)?.workspace
    return isHere ? `${address.teamKey}-${address.number}` : null
  }
  const [, teamKey = name, number] = ISSUE_KEY.exec(reference) ?? []
  return number && teamKey.toUpperCase() === name ? `${name}-${number}` : null
}
