// Every table that holds people's words, under the thing that a person would open to see them.
import type { Row } from '@/lib/core/secrets/row-texts'
import { db } from '@/lib/db/client'
import { shortCommit } from '@/lib/model/change'

export const OWNER_TYPES = ['entry', 'issue', 'proposal', 'conversation', 'project'] as const
type OwnerType = (typeof OWNER_TYPES)[number]

interface Table {
  model: keyof ReturnType<typeof db> & string
  owner: OwnerType
  /** The column with its owner's id. */
  ownerId: string
  /** The columns that tell its rows apart, in the order of an index. */
  key: string[]
  /** What a row is to its owner. Empty for the owner's own row. */
  part(row: Row): string
  where?: Row
  /** How many rows to read at once, where they may be large. */
  pageSize?: number
}

type Tables = Record<string, Table>

const of = (
  owner: OwnerType,
  tables: Record<string, Omit<Table, 'owner' | 'ownerId'> & { ownerId?: string }>,
): Tables =>
  Object.fromEntries(
    Object.entries(tables).map(([name, table]) => [
      name,
      { owner, ownerId: `${owner}Id`, ...table },
    ]),
  )

const OWN_ROW = { ownerId: 'id', key: ['id'], part: () => '' }
const SOURCE_RECORD = {
  model: 'sourceRecord',
  key: ['id'] as string[],
  part: ({ store }: Row) => `the record imported from ${store}`,
} as const

export const TABLES: Tables = {
  ...of('entry', {
    entry: { model: 'entry', ...OWN_ROW },
    revision: {
      model: 'revision',
      key: ['entryId', 'version'],
      part: ({ version }) => `revision ${version}`,
    },
    artifact: {
      model: 'artifact',
      key: ['entryId', 'path', 'addedIn'],
      part: ({ path }) => `the artifact ${path}`,
      pageSize: 5,
    },
    confidenceEvent: {
      model: 'confidenceEvent',
      key: ['entryId', 'position'],
      part: () => 'the history of its confidence',
    },
    agentVerdict: { model: 'agentVerdict', key: ['id'], part: () => 'an agent’s feedback' },
    doubtRecord: { model: 'doubtRecord', key: ['id'], part: () => 'the history of its doubts' },
    merge: {
      model: 'merge',
      ownerId: 'survivorId',
      key: ['id'],
      part: () => 'the record of a merge',
    },
    entrySource: SOURCE_RECORD,
  }),
  ...of('issue', {
    issue: { model: 'issue', ...OWN_ROW },
    issueComment: {
      model: 'issueComment',
      key: ['issueId', 'sourceId'],
      part: ({ author }) => (author ? `a comment by ${author}` : 'a comment'),
    },
    ownComment: {
      model: 'ownComment',
      key: ['issueId', 'kind'],
      part: () => 'Cairn’s comment in the tracker',
    },
    publication: { model: 'publication', key: ['id'], part: () => 'a publication' },
    modelOpinion: {
      model: 'modelOpinion',
      key: ['issueId', 'entryId'],
      part: () => 'a failure of the language model',
    },
    triageItem: {
      model: 'triageItem',
      key: ['issueId'],
      part: () => 'a failure of the triage rule',
    },
    issueSource: SOURCE_RECORD,
  }),
  ...of('proposal', {
    proposal: { model: 'proposal', ...OWN_ROW },
    proposalArtifact: {
      model: 'proposalArtifact',
      key: ['proposalId', 'path'],
      part: ({ path }) => `the artifact ${path}`,
      pageSize: 5,
    },
    proposalComment: { model: 'proposalComment', key: ['id'], part: () => 'a comment' },
  }),
  ...of('conversation', {
    conversation: { model: 'conversation', ...OWN_ROW },
    turn: {
      model: 'turn',
      key: ['conversationId', 'position'],
      part: ({ position }) => `turn ${position}`,
    },
  }),
  ...of('project', {
    project: { model: 'project', ...OWN_ROW, part: () => 'a warning about the repository’s files' },
    otherSource: { ...SOURCE_RECORD, where: { entryId: null, issueId: null } },
    sourceStore: {
      model: 'sourceStore',
      key: ['projectId', 'format', 'path'],
      part: ({ path }) => `the text around the records of ${path}`,
    },
    repositoryFile: {
      model: 'repositoryFile',
      key: ['projectId', 'path'],
      part: ({ path }) => `Cairn’s copy of the file ${path}`,
      pageSize: 20,
    },
    change: {
      model: 'change',
      key: ['projectId', 'commit'],
      part: ({ commit }) => `Cairn’s copy of the message of commit ${shortCommit(String(commit))}`,
    },
    triageRule: { model: 'triageRule', key: ['projectId', 'action'], part: () => 'a triage rule' },
    refusal: { model: 'refusal', key: ['id'], part: () => 'the reason for a rejection' },
    activity: { model: 'activity', key: ['createdAt', 'id'], part: () => 'the activity log' },
    job: { model: 'job', key: ['id'], part: () => 'the report of a background job' },
  }),
}

/** What every model can do, for code that treats them alike. */
interface Model {
  findMany(query: object): Promise<Row[]>
  findFirst(query: object): Promise<Row | null>
  updateMany(query: object): Promise<unknown>
}

export function modelOf(table: string): Model {
  return db()[TABLES[table]!.model] as unknown as Model
}
