import { driftedJson, proposalJson } from '@/lib/api/json-forms'
import { warnIfWordsOnly } from '@/lib/cli/warn-if-words-only'
import { AppError } from '@/lib/core/app-error'
import { validate } from '@/lib/core/validation'
import { counted } from '@/lib/core/wording'
import { listProposals } from '@/lib/knowledge/review/read-proposals'
import { checkValidity } from '@/lib/knowledge/trust/check-validity'
import { listDrifted, listUnchecked, listUnverified } from '@/lib/knowledge/trust/verify-queue'
import { describeDrift, hasDrifted } from '@/lib/model/anchor'
import { FEEDBACK_OF, isVerdict } from '@/lib/model/answer'
import { formatConfidence } from '@/lib/model/confidence'
import { answerHit, typeOfHit } from '@/lib/outputs/feedback/answer-hit'
import { answerSchema } from '@/lib/outputs/feedback/feedback-schemas'
import { standingAfter } from '@/lib/outputs/feedback/standing'
import { checkPrompt } from '@/lib/outputs/previewing/output-for-text'
import { checkProject } from '@/lib/workflows/repository/check-project'
import { chooseProject } from '../choose-project'
import { refresh } from '../refresh'
import type { Handler } from '../run-command'
import { table } from '../table'

export const checkCommand: Handler = async (words, options) => {
  const access = await chooseProject(options, 'project.read')
  await refresh(checkValidity, access)
  const { json, markdown, readiness } = await checkPrompt(access, words.join(' '))
  warnIfWordsOnly(readiness)
  return { json, text: markdown.trimEnd(), ifEmpty: 'No entry applies.' }
}

export const feedbackCommand: Handler<{ issue?: string; comparison?: string }> = async (
  [key, word],
  options,
) => {
  if (!options.issue === !options.comparison)
    throw new AppError(
      'invalid',
      'Say what this is about, with either --issue ID or --comparison ID.',
    )
  // The words of the screen's buttons will do too.
  const verdict = Object.entries(FEEDBACK_OF).find(([answer]) => answer === word)?.[1] ?? word
  const access = await chooseProject(options, 'feedback.give', options.issue)
  const type = await typeOfHit(access, key!, verdict!)
  const input = validate(answerSchema, { ...options, type, key, verdict })
  const answered = await answerHit(access, input)
  const { sentence: standing } = await standingAfter(answered, input)
  if (!answered.entry) return { json: { id: answered.key, standing }, text: standing }

  const { confidence, timesApplied, status } = answered.entry
  const state = `${answered.key} is ${status}, with confidence ${formatConfidence(confidence)} after ${counted(timesApplied, 'use')}.`
  const json = { id: answered.key, confidence: confidence / 100, timesApplied, status }
  return isVerdict(input.verdict)
    ? { json, text: state }
    : { json: { ...json, standing }, text: `${standing}\n${state}` }
}

export const verifyCommand: Handler = async (_args, options) => {
  const access = await chooseProject(options, 'entry.verify')
  await checkProject(access)
  const unverified = (await listUnverified(access)).map(({ key, title, unverifiedReason }) => ({
    id: key,
    title,
    reason: unverifiedReason,
  }))
  const unchecked = (await listUnchecked(access)).map(({ key }) => key)
  const lines = unverified.map(({ id, title, reason }) => `${id}  ${title}\n  ${reason}`)
  const drifted = await listDrifted(access)
  for (const { key, title, drift } of drifted.filter(({ validity }) => validity === 'valid'))
    lines.push(
      [`${key}  ${title} (still served)`, ...drift.filter(hasDrifted).map(describeDrift)].join(
        '\n  ',
      ),
    )
  if (unchecked.length > 0)
    lines.push(
      `Not checked, as that needs the repository with its whole history: ${unchecked.join(', ')}.`,
    )
  return {
    json: { unverified, drifted: drifted.map(driftedJson), unchecked },
    text: lines.join('\n') || 'No entry needs verifying.',
  }
}

export const proposalsCommand: Handler = async (_args, options) => {
  const access = await chooseProject(options, 'project.read')
  const proposals = [
    ...(await listProposals(access, 'waiting')),
    ...(await listProposals(access, 'snoozed')),
  ]
  return {
    json: await Promise.all(proposals.map(proposalJson)),
    text: table(proposals.map(({ key, action, title }) => [key, action, title])),
    ifEmpty: 'No proposal is waiting.',
  }
}
