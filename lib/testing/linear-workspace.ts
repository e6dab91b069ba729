import { GraphQLError } from 'graphql'
import { validate as isUuid, version as uuidVersion } from 'uuid'

interface Team {
  id: string
  key: string
  name: string
  visibility: 'public' | 'private' | 'restricted'
  integrationsSettings: { slackIssueNewComment: boolean } | null
  isReadable: boolean
  lastNumber: number
}

export interface Issue {
  id: string
  team: Team
  number: number
  previousIdentifiers: string[]
  title: string
  description: string | null
  state: { name: string; type: string }
  labels: string[]
  parent?: Issue
  createdAt: string
  updatedAt: string
  archivedAt?: string
  trashed?: boolean
  subscribers: string[]
}

interface Comment {
  id: string
  issue: Issue
  body: string
  user?: { id: string; name: string }
  externalUser?: { name: string }
  parentId?: string
  createdAt: string
  updatedAt: string
}

interface Paging {
  filter?: object
  first?: number
  after?: string
  includeArchived?: boolean
}

interface CommentInput {
  id?: string
  issueId: string
  body: string
  parentId?: string
  doNotSubscribeToIssue?: boolean
}

export const VIEWER = { id: crypto.randomUUID(), name: 'Cairn Bot' }
const DEVELOPER = { id: crypto.randomUUID(), name: 'A developer' }

export const linearError = (message: string, userPresentableMessage = message) =>
  new GraphQLError(message, {
    extensions: {
      type: 'invalid input',
      code: 'INPUT_ERROR',
      userError: true,
      userPresentableMessage,
    },
  })

function notFound(what: string): never {
  throw linearError(`Entity not found: ${what}`, `Could not find referenced ${what}.`)
}

/** Some of what Linear is reported to do to Markdown, so that nothing relies on the bytes. */
const rewritten = (markdown: string) =>
  markdown
    .trim()
    .replace(/^( *)- /gm, '$1* ')
    .replace(/\]\((http[^\s)]+)\)/g, '](<$1>)')
    .replace(/(?<= )\w+\.md(?= )/g, '[$&](<http://$&>)')

/** Throws on a field that it lacks, so that no filter passes by being ignored. */
function matches(node: object, filter: object = {}): boolean {
  return Object.entries(filter).every(([name, condition]) => {
    if (!(name in node)) throw new Error(`The stand-in cannot filter by ${name}`)
    const value = node[name as keyof typeof node] as string
    if ('eq' in condition) return value === condition.eq
    if ('in' in condition) return condition.in.includes(value)
    return 'gte' in condition ? value >= condition.gte : matches(Object(value), condition)
  })
}

/** A workspace with the teams ENG and OPS. `root` resolves queries, and the rest is what people do. */
export function linearWorkspace() {
  const newTeam = (key: string, name: string): Team => ({
    id: crypto.randomUUID(),
    key,
    name,
    visibility: 'public',
    integrationsSettings: null,
    isReadable: true,
    lastNumber: 0,
  })
  const state = {
    team: newTeam('ENG', 'Engineering'),
    otherTeam: newTeam('OPS', 'Operations'),
    issues: [] as Issue[],
    comments: [] as Comment[],
    relations: [] as { id: string; type: string; issue: Issue; relatedIssue: Issue }[],
    pageSize: 250,
    clock: Date.parse('2026-01-01T00:00:00Z'),
  }
  /** Whether Linear frees a deleted comment's id is not known, so here it does not. */
  const takenIds = new Set<string>()
  const tick = () => new Date((state.clock += 1000)).toISOString()
  const keyOf = ({ team, number }: Issue) => `${team.key}-${number}`
  const urlOf = (issue: Issue) =>
    `https://linear.app/acme/issue/${keyOf(issue)}/${issue.title.toLowerCase().replace(/\W+/g, '-')}`
  const issues = () => state.issues.filter(({ team }) => team.isReadable)
  const comments = () => state.comments.filter(({ issue }) => issue.team.isReadable)
  const teams = () => [state.team, state.otherTeam].filter(({ isReadable }) => isReadable)
  const issueBy = (id: string) =>
    issues().find((issue) => [issue.id, keyOf(issue), ...issue.previousIdentifiers].includes(id)) ??
    notFound('Issue')
  const commentBy = (id: string) =>
    comments().find((comment) => comment.id === id) ?? notFound('Comment')

  /** Newest first. A cursor is the id of a page's last record. */
  const connection =
    <Node extends { id: string; archivedAt?: string }>(all: () => Node[]) =>
    ({ filter, first = 50, after, includeArchived }: Paging) => {
      if (first > 250) throw linearError('Argument Validation Error')
      const ordered = all().toReversed()
      const start = ordered.findIndex(({ id }) => id === after) + 1
      if (after && start === 0) throw linearError('Argument Validation Error')
      const listed = ordered
        .slice(start)
        .filter((node) => (includeArchived || !node.archivedAt) && matches(node, filter))
      const nodes = listed.slice(0, Math.min(first, state.pageSize))
      const pageInfo = { hasNextPage: listed.length > nodes.length, endCursor: nodes.at(-1)?.id }
      return { nodes, pageInfo }
    }

  function issueNode(issue: Issue): { id: string; archivedAt?: string } & Record<string, unknown> {
    const relationsAt = (end: 'issue' | 'relatedIssue') =>
      connection(() =>
        state.relations
          .filter((relation) => relation[end] === issue)
          .map((relation) => ({
            ...relation,
            archivedAt: relation.issue.archivedAt ?? relation.relatedIssue.archivedAt,
            issue: issueNode(relation.issue),
            relatedIssue: issueNode(relation.relatedIssue),
          })),
      )
    return {
      ...issue,
      identifier: keyOf(issue),
      url: urlOf(issue),
      completedAt: issue.state.type === 'completed' ? issue.updatedAt : null,
      canceledAt: /canceled|duplicate/.test(issue.state.type) ? issue.updatedAt : null,
      parent: () => issue.parent && issueNode(issue.parent),
      labels: connection(() => issue.labels.map((name) => ({ id: name, name })).reverse()),
      relations: relationsAt('issue'),
      inverseRelations: relationsAt('relatedIssue'),
    }
  }

  const commentNode = (comment: Comment) => ({
    ...comment,
    issueId: comment.issue.id,
    archivedAt: comment.issue.archivedAt,
    url: `${urlOf(comment.issue)}#comment-${comment.id.slice(0, 8)}`,
  })

  function written(comment: Comment, { doNotSubscribeToIssue }: CommentInput) {
    if (!doNotSubscribeToIssue) comment.issue.subscribers.push(VIEWER.name)
    return { success: true, comment: commentNode(comment) }
  }

  const root = {
    viewer: VIEWER,
    organization: { name: 'Acme', urlKey: 'acme' },
    teams: connection(teams),
    team: ({ id }: { id: string }) => teams().find((team) => team.id === id) ?? notFound('Team'),
    issues: connection(() => issues().map(issueNode)),
    issue: ({ id }: { id: string }) => issueNode(issueBy(id)),
    comments: connection(() => comments().map(commentNode)),
    comment: ({ id }: { id: string }) => commentNode(commentBy(id)),

    commentCreate({ input }: { input: CommentInput }) {
      const { id = crypto.randomUUID(), issueId, body, parentId } = input
      if (!isUuid(id) || uuidVersion(id) !== 4) throw linearError('Argument Validation Error')
      if (takenIds.has(id))
        throw linearError(
          'conflict on insert of Comment',
          `Entity Comment with id ${id} already exists.`,
        )
      const fields = { id, parentId, user: VIEWER }
      return written(addComment(issueBy(issueId), rewritten(body), fields), input)
    },
    commentUpdate: ({ id, input }: { id: string; input: CommentInput }) =>
      written(edit(commentBy(id), { body: rewritten(input.body) }), input),
    commentDelete({ id }: { id: string }) {
      state.comments.splice(state.comments.indexOf(commentBy(id)), 1)
      return { success: true }
    },
  }

  function edit<Item extends Issue | Comment>(item: Item, changes: Partial<Item>): Item {
    return Object.assign(item, changes, { updatedAt: tick() })
  }

  function addIssue(title: string, fields: Partial<Issue> = {}): Issue {
    const [now, team] = [tick(), fields.team ?? state.team]
    state.issues.push({
      id: crypto.randomUUID(),
      team,
      number: ++team.lastNumber,
      previousIdentifiers: [],
      title,
      description: null,
      state: { name: 'Todo', type: 'unstarted' },
      labels: [],
      createdAt: now,
      updatedAt: now,
      subscribers: [],
      ...fields,
    })
    return state.issues.at(-1)!
  }

  /** It leaves the issue's date alone. */
  function addComment(issue: Issue, body: string, fields: Partial<Comment> = {}): Comment {
    const [id, now] = [crypto.randomUUID(), tick()]
    const comment = { id, issue, body, user: DEVELOPER, createdAt: now, updatedAt: now, ...fields }
    takenIds.add(comment.id)
    state.comments.push(comment)
    return comment
  }

  return Object.assign(state, {
    root,
    keyOf,
    urlOf,
    edit,
    addIssue,
    addComment,
    move: (issue: Issue, team: Team) =>
      edit(issue, {
        team,
        number: ++team.lastNumber,
        previousIdentifiers: [...issue.previousIdentifiers, keyOf(issue)],
      }),
    trash: (issue: Issue) => edit(issue, { trashed: true, archivedAt: tick() }),
    relate: (issue: Issue, type: string, relatedIssue: Issue) =>
      void state.relations.push({ id: crypto.randomUUID(), type, issue, relatedIssue }),
  })
}
