import { z } from 'zod'
import { shortText } from '@/lib/core/validation'
import { counted, shorten } from '@/lib/core/wording'
import { getConversation } from '@/lib/distill/read-conversations'
import { reportObserved } from '@/lib/knowledge/trust/report-observed'
import { isVerdict } from '@/lib/model/answer'
import { STATE_LABELS } from '@/lib/model/conversation'
import { typeOfHit } from '@/lib/outputs/feedback/answer-hit'
import { standingAfter } from '@/lib/outputs/feedback/standing'
import {
  changeSchema,
  entryIdSchema,
  observationSchema,
  verdictSchema,
} from '@/lib/workflows/agents/agent-schemas'
import { submitVerdict } from '@/lib/workflows/agents/agent-verdicts'
import { proposeChange } from '@/lib/workflows/agents/propose-change'
import { submitTranscript } from '@/lib/workflows/agents/submit-transcript'
import { runDueJobs } from '@/lib/workflows/background/run-jobs'
import { tool } from './tool'

/** One transcript is expected. Of an export with many, the first few are answered for. */
const LISTED_CONVERSATIONS = 5

export const WRITING_TOOLS = [
  tool(
    'entry.propose',
    {
      name: 'propose',
      description:
        'Propose to create, update, merge or archive an entry. A person reviews it, and nothing changes before that. Search first, and propose only what is specific to this project and likely to matter again.',
      input: changeSchema.strict(),
    },
    async (access, change) => {
      const { key, status } = await proposeChange(access, change)
      return status === 'waiting'
        ? `Queued as ${key}. It waits for a reviewer.`
        : `This was ${status} before, as ${key}.`
    },
  ),

  tool(
    'conversation.distill',
    {
      name: 'submit_conversation',
      description:
        'Hand over a finished conversation, so that Cairn can propose the fixes, rules and decisions in it. Give the real words, not a summary. Keys and tokens that Cairn recognises are removed.',
      input: z.strictObject({
        transcript: z
          .string()
          .min(1)
          .describe('Turns that start with "User:" and "Assistant:", or a transcript file’s text.'),
      }),
    },
    async (access, { transcript }) => {
      const { conversationIds, problems } = await submitTranscript(
        access,
        new TextEncoder().encode(transcript),
        'built-in',
      )
      // On standard input and output there may be no server to run it.
      await runDueJobs({ projectId: access.project.id, kind: 'distill' })
      const results = conversationIds.slice(0, LISTED_CONVERSATIONS).map(async (id) => {
        const { key, state, proposalCount } = await getConversation(access, id)
        return `${key}: ${state === 'proposed' ? `${counted(proposalCount, 'proposal')} for review` : STATE_LABELS[state]}.`
      })
      return [
        ...(await Promise.all(results)),
        shorten(problems.map(({ message }) => message).join(' '), 500),
      ]
        .join('\n')
        .trim()
    },
  ),

  tool(
    'feedback.give',
    {
      name: 'give_feedback',
      description:
        'Say how an entry served a task. If it does not fit the task, say "irrelevant": that leaves it out there, and does the entry no harm. Say "hurt" only if following it did harm, since that can archive it for everyone. Name the issue or a comparison: it counts once for each.',
      input: verdictSchema
        .extend({
          id: shortText('An id', 400).describe(
            "An entry's id, such as K012, or that of an irrelevant issue or change.",
          ),
        })
        .strict(),
    },
    async (access, { id, ...verdict }) => {
      const answered = await submitVerdict(
        access,
        { type: await typeOfHit(access, id, verdict.verdict), key: id },
        verdict,
      )
      if (!isVerdict(verdict.verdict)) return (await standingAfter(answered, verdict)).sentence
      const { key, state } = answered
      const replies = {
        counted: `Counted for ${key}.`,
        waiting: `Noted for ${key}. It counts once a person confirms it.`,
        dismissed: `A person has dismissed this feedback on ${key}.`,
      }
      return replies[state]
    },
  ),

  tool(
    'entry.propose',
    {
      name: 'report_invalidation',
      description:
        'Report that you saw an entry’s "no longer true when" come about. It is withheld from everyone until a person verifies it, so report only what you saw.',
      input: observationSchema.extend({ id: entryIdSchema }).strict(),
      isDestructive: true,
    },
    async (access, { id, reason }) => {
      const { key, validity } = await reportObserved(access, { key: id, reason })
      return validity === 'valid'
        ? `A person has verified ${key} since you reported this.`
        : `${key} is withheld until a person verifies it.`
    },
  ),
]
