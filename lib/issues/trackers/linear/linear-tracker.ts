import { z } from 'zod'
import { AppError } from '@/lib/core/app-error'
import type { Connection, Tracker } from '../tracker'
import { parseAddress } from './linear-addresses'
import { linearChanges } from './linear-changes'
import { commentWriter } from './linear-comments'
import { checkIssues } from './linear-issue-checks'
import { COMMENTS, completeIssue, onIssues, readAll, type Team } from './linear-listings'
import { identified, ISSUE_FIELDS, issueSchema, named } from './linear-records'
import { linearRequests } from './linear-requests'
import { describeTeam, teamIdIn } from './linear-team'

const VIEWER = '{ viewer { id name } }'
const ISSUE = `query ($id: String!) { issue(id: $id) { ${ISSUE_FIELDS} } }`

export function linearTracker(connection: Connection<{ name: string }>): Tracker {
  const { apiUrl, token, name, source, settings } = connection
  const send = linearRequests(apiUrl, token)
  const workspace = parseAddress(settings.name)?.workspace
  const describe: Tracker['describe'] = () => describeTeam(send, { name, source, workspace })
  const team = async (): Promise<Team> => ({
    id: teamIdIn(source ?? (await describe()).source),
    send,
  })

  return {
    ...commentWriter(send),
    describe,
    checkAccess: async () => void (await describe()),
    checkIssues: async (ids) => checkIssues(await team(), ids),

    async whoAmI() {
      const schema = z.object({ viewer: identified.extend(named.shape) })
      return (await send(VIEWER, {}, schema)).data.viewer
    },

    async *changes(cursor) {
      yield* linearChanges(await team(), cursor)
    },

    async getIssue(id) {
      const own = await team()
      const { issue } = (await send(ISSUE, { id }, z.object({ issue: issueSchema }))).data
      // The other team is not named, since it may be private.
      if (issue.team.id !== own.id)
        throw new AppError('gone', `The issue is in another team of Linear, and not in ${name}.`)
      if (issue.trashed) throw new AppError('gone', `${issue.identifier} was deleted in Linear.`)
      return completeIssue(own, issue)
    },

    async listComments(issueId) {
      const { nodes } = await readAll(await team(), COMMENTS, onIssues([issueId]))
      return nodes.sort((one, other) => +one.createdAt - +other.createdAt)
    },
  }
}
