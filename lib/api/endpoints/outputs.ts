import { z } from 'zod'
import type { Access } from '@/lib/access/authorize'
import { cursorQuerySchema } from '@/lib/core/cursor'
import { resolveIssue } from '@/lib/issues/trackers/resolve-issue'
import { DRAFT_OUTPUT_KINDS, OUTPUT_KINDS } from '@/lib/model/output-kinds'
import { appliesRequestSchema, appliesSchema } from '@/lib/outputs/applying/applies-schemas'
import { findApplying } from '@/lib/outputs/applying/find-applying'
import { consentSchema, previewSchema } from '@/lib/outputs/building/report-schemas'
import { outputForText } from '@/lib/outputs/previewing/output-for-text'
import { getPublication } from '@/lib/outputs/publishing/get-publication'
import { prepareOutput } from '@/lib/outputs/publishing/prepare-output'
import {
  needsPublishing,
  publishOutput,
  publishPreviewed,
} from '@/lib/outputs/publishing/publish-output'
import { revertPublication } from '@/lib/outputs/publishing/revert-publication'
import { rankerSchema } from '@/lib/projects/project-schemas'
import { jsonForScripts } from '@/lib/transfer/exporting/updated-description'
import { draftTextSchema, issueIdSchema } from '@/lib/workflows/agents/agent-schemas'
import { pagePublications } from '@/lib/workflows/agents/page-records'
import { outputForIssue, textForAgent } from '@/lib/workflows/agents/serve-output'
import { findFailingSyncs } from '@/lib/workflows/overview/failing-syncs'
import { mapPage, pageSchema, projectEndpoint } from '../endpoint'
import { publicationJson } from '../json-forms'
import { publicationJsonSchema } from '../json-schemas'

const params = z.object({ id: issueIdSchema })
const choicesSchema = previewSchema.pick({ ranker: true, notes: true, destination: true })
const outputSchema = z.object({
  markdown: z.string(),
  json: z
    .record(z.string(), z.unknown())
    .describe('The JSON form of that output, as its command prints it.'),
  warnings: z.array(z.string()).describe('Why it may be out of date, such as a failing sync.'),
})

async function warningsFor(access: Access): Promise<string[]> {
  return (await findFailingSyncs(access)).map(({ warning, cause }) => `${warning} ${cause}`)
}

export const OUTPUT_ENDPOINTS = [
  projectEndpoint(
    'project.read',
    {
      name: 'previewOutput',
      method: 'GET',
      path: '/issues/{id}/outputs/{kind}',
      summary: "An issue's brief, related work or prior art",
      params: params.extend({ kind: z.enum(OUTPUT_KINDS) }),
      query: choicesSchema,
      reply: outputSchema.extend({
        forAgent: z
          .string()
          .describe('The published text until that is outdated, and else the markdown.'),
        published: publicationJsonSchema.nullable(),
        change: z
          .object({
            destination: z.string(),
            before: z.string(),
            after: z.string(),
            fingerprint: z
              .string()
              .describe('Publish with it, to publish exactly this or nothing.'),
            public: z.boolean(),
            audience: z.string().nullable().describe('Who can read it in the tracker.'),
            overwrites: z.boolean(),
            obstacle: z.string().nullable(),
          })
          .nullable()
          .describe('What publishing would do; null if nothing.'),
      }),
    },
    async (access, { params: { id, kind }, query }) => {
      const prepared = await outputForIssue(access, { issue: id, kind, ...query })
      const { output, live, destination, splice, previewHash, tracker, isOverwriting, obstacle } =
        prepared
      const change = {
        destination,
        before: splice.before,
        after: splice.after,
        fingerprint: previewHash,
        public: tracker?.isPublic ?? false,
        audience: tracker?.audience ?? null,
        overwrites: isOverwriting,
        obstacle: obstacle?.message ?? null,
      }
      return {
        markdown: output.markdown,
        json: {
          ...(await jsonForScripts(access, prepared, {
            reportInserted: false,
            fullReportPath: null,
          })),
        },
        warnings: await warningsFor(access),
        forAgent: textForAgent(prepared),
        published: live && publicationJson(live),
        change: needsPublishing(prepared) ? change : null,
      }
    },
  ),

  projectEndpoint(
    'project.read',
    {
      name: 'outputForText',
      method: 'POST',
      path: '/outputs/{kind}',
      summary: 'An output, or the prompt check, for a text that is not stored',
      params: z.object({ kind: z.enum(DRAFT_OUTPUT_KINDS) }),
      body: z.strictObject({ text: draftTextSchema, ranker: rankerSchema.optional() }),
      reply: outputSchema,
    },
    async (access, { params: { kind }, body }) => {
      const { markdown, json } = await outputForText(access, kind, body.text, body.ranker)
      return { markdown, json: { ...json }, warnings: await warningsFor(access) }
    },
  ),

  projectEndpoint(
    'project.read',
    {
      name: 'whatApplies',
      method: 'POST',
      path: '/applies',
      summary: 'The entries that apply to some files or a diff, and those that it would outdate',
      body: appliesRequestSchema,
      reply: appliesSchema,
    },
    (access, { body }) => findApplying(access, body),
  ),

  projectEndpoint(
    'issue.publish',
    {
      name: 'publish',
      method: 'POST',
      path: '/issues/{id}/publications',
      params,
      summary: 'Publish an output. The same text again changes nothing',
      body: z.strictObject({
        kind: z.enum(OUTPUT_KINDS),
        fingerprint: z
          .string()
          .max(100)
          .optional()
          .describe(
            "A preview's, sent with the same choices. Without it, the output is published as it is now.",
          ),
        ...choicesSchema.shape,
        ...consentSchema.shape,
      }),
      reply: z.object({
        publication: publicationJsonSchema
          .nullable()
          .describe('Null when there was nothing to publish.'),
      }),
    },
    async (access, { params: { id }, body: { fingerprint: previewHash, ...choices } }) => {
      const request = {
        ...choices,
        issue: (await resolveIssue(access, id, { isFresh: !previewHash })).key,
      }
      const published = previewHash
        ? await publishPreviewed(access, { ...request, previewHash }, { mayBeRetry: true })
        : await publishOutput(access, await prepareOutput(access, request), request)
      return {
        publication: published ? publicationJson(await getPublication(access, published)) : null,
      }
    },
  ),

  projectEndpoint(
    'project.read',
    {
      name: 'listPublications',
      method: 'GET',
      path: '/issues/{id}/publications',
      params,
      summary: 'What has been published on an issue, oldest first',
      query: cursorQuerySchema,
      reply: pageSchema(publicationJsonSchema),
    },
    async (access, { params: { id }, query }) =>
      mapPage(pagePublications(await resolveIssue(access, id), query), publicationJson),
  ),

  projectEndpoint(
    'issue.publish',
    {
      name: 'revertPublication',
      method: 'POST',
      path: '/publications/{id}/revert',
      summary: 'Put back what a publication replaced',
      params: z.object({ id: z.uuid("That is not a publication's id.") }),
      reply: publicationJsonSchema,
    },
    async (access, { params: { id } }) => {
      await revertPublication(access, id)
      return publicationJson(await getPublication(access, id))
    },
  ),
]
