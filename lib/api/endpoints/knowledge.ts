import { z } from 'zod'
import { cursorQuerySchema } from '@/lib/core/cursor'
import { shortText } from '@/lib/core/validation'
import { requireEntry } from '@/lib/knowledge/entries/find-entry'
import { citationsOfEntry } from '@/lib/knowledge/proposals/citations'
import { reportObserved } from '@/lib/knowledge/trust/report-observed'
import { listDrifted, listUnverified } from '@/lib/knowledge/trust/verify-queue'
import { ENTRY_KINDS } from '@/lib/model/entry'
import { openIndex } from '@/lib/search/open-index'
import { quickSearch } from '@/lib/search/quick-search'
import {
  entryIdSchema,
  observationSchema,
  verdictSchema,
} from '@/lib/workflows/agents/agent-schemas'
import { submitVerdict } from '@/lib/workflows/agents/agent-verdicts'
import { pageEntries } from '@/lib/workflows/agents/page-records'
import {
  artifactsIn,
  listSummaries,
  readArtifactIn,
  requireServed,
} from '@/lib/workflows/agents/served-entries'
import { checkProject } from '@/lib/workflows/repository/check-project'
import { BYTES, mapPage, pageSchema, projectEndpoint } from '../endpoint'
import { feedbackJson, feedbackJsonSchema } from '../feedback-json'
import { driftedJson, entryJson } from '../json-forms'
import { driftedJsonSchema, entryJsonSchema, quoteJsonSchema } from '../json-schemas'

const params = z.object({ id: entryIdSchema })
const all = z
  .stringbool()
  .default(false)
  .describe('Also entries that are not served: archived, merged or withheld.')
const { limit } = cursorQuerySchema.shape

export const KNOWLEDGE_ENDPOINTS = [
  projectEndpoint(
    'project.read',
    {
      name: 'listEntries',
      method: 'GET',
      path: '/entries',
      summary: 'The served entries, by id',
      query: cursorQuerySchema.extend({
        all,
        kind: z.enum(ENTRY_KINDS).optional(),
        weakGuidance: z
          .stringbool()
          .optional()
          .describe('Only those whose guidance does not say what to do.'),
      }),
      reply: pageSchema(entryJsonSchema),
    },
    (access, { query }) => mapPage(pageEntries(access, query), entryJson),
  ),

  projectEndpoint(
    'project.read',
    {
      name: 'getEntry',
      method: 'GET',
      path: '/entries/{id}',
      params,
      summary: 'A served entry, with its artifacts and the conversations that it quotes',
      query: z.object({ all }),
      reply: entryJsonSchema.extend({
        artifacts: z.array(z.object({ path: z.string(), size: z.int() })),
        evidence: z.array(z.object({ conversation: z.string(), quotes: z.array(quoteJsonSchema) })),
      }),
    },
    async (access, { params: { id }, query }) => {
      const entry = await (query.all
        ? requireEntry(access.project.id, id)
        : requireServed(access, id))
      const evidence = (await citationsOfEntry(entry.id)).map(({ key, quotes }) => ({
        conversation: key,
        quotes,
      }))
      return { ...entryJson(entry), artifacts: await artifactsIn(entry), evidence }
    },
  ),

  projectEndpoint(
    'project.read',
    {
      name: 'getArtifact',
      method: 'GET',
      path: '/entries/{id}/artifact',
      params,
      summary: "The bytes of one of a served entry's artifacts",
      query: z.object({ path: shortText('A path', 500) }),
      reply: BYTES,
    },
    async (access, { params: { id }, query }) =>
      readArtifactIn(await requireServed(access, id), query.path),
  ),

  projectEndpoint(
    'project.read',
    {
      name: 'getSummaries',
      method: 'GET',
      path: '/summaries',
      summary: 'A line for each entry, within a token budget, for the start of a conversation',
      query: z.object({ tokens: z.coerce.number().int().min(150).max(20_000).optional() }),
      reply: z.object({ markdown: z.string(), tokens: z.int(), listed: z.int(), omitted: z.int() }),
    },
    (access, { query }) => listSummaries(access, query.tokens),
  ),

  projectEndpoint(
    'project.read',
    {
      name: 'search',
      method: 'GET',
      path: '/search',
      summary: 'The served entries, the issues or the changes that match best',
      query: z.object({
        q: shortText('A search', 1000),
        in: z.enum(['entries', 'issues', 'changes']).default('entries'),
        limit,
      }),
      reply: z.object({
        items: z.array(
          z.object({
            id: z.string(),
            sourceId: z.string().nullable(),
            title: z.string(),
            score: z.number(),
          }),
        ),
      }),
    },
    async (access, { query }) => {
      await openIndex(access)
      const results = await quickSearch(access, query.q, { among: query.in, limit: query.limit })
      return {
        items: results.map(({ key, sourceId, title, score }) => ({
          id: key,
          sourceId,
          title,
          score,
        })),
      }
    },
  ),

  projectEndpoint(
    'feedback.give',
    {
      name: 'giveFeedback',
      method: 'POST',
      path: '/entries/{id}/feedback',
      params,
      summary:
        'Say that an entry was applied, helped, was irrelevant or hurt. It counts once for each occasion',
      body: verdictSchema.strict(),
      reply: feedbackJsonSchema.extend({
        confidence: z.number(),
        timesApplied: z.int(),
        status: entryJsonSchema.shape.status,
      }),
    },
    async (access, { params: { id }, body }) => {
      const answered = await submitVerdict(access, { type: 'entry', key: id }, body)
      const { confidence, timesApplied, status } = answered.entry!
      return {
        ...(await feedbackJson(answered, body)),
        confidence: confidence / 100,
        timesApplied,
        status,
      }
    },
  ),

  projectEndpoint(
    'entry.propose',
    {
      name: 'reportInvalidation',
      method: 'POST',
      path: '/entries/{id}/observations',
      params,
      summary: 'Report that an entry is no longer true. It is withheld until a person verifies it',
      body: observationSchema.strict(),
      reply: entryJsonSchema,
    },
    async (access, { params: { id }, body }) =>
      entryJson(await reportObserved(access, { key: id, ...body })),
  ),

  projectEndpoint(
    'entry.verify',
    {
      name: 'checkRepository',
      method: 'POST',
      path: '/checks',
      summary: 'Check every entry against the repository now',
      reply: z.object({
        unverified: z.array(
          z.object({ id: z.string(), title: z.string(), reason: z.string().nullable() }),
        ),
        drifted: z.array(driftedJsonSchema),
      }),
    },
    async (access) => {
      await checkProject(access)
      const entries = await listUnverified(access)
      return {
        unverified: entries.map(({ key, title, unverifiedReason }) => ({
          id: key,
          title,
          reason: unverifiedReason,
        })),
        drifted: (await listDrifted(access)).map(driftedJson),
      }
    },
  ),
]
