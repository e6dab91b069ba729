import { z } from 'zod'
import { textList } from '@/lib/core/validation'
import { issueKeySchema } from '@/lib/issues/issue-schemas'
import { RULE_ACTIONS, RULE_CHANCE } from '@/lib/model/triage'

const CHANCE = `Give a chance from ${RULE_CHANCE.least} to ${RULE_CHANCE.most}.`

export const dismissalSchema = z.object({ issue: issueKeySchema, isDismissed: z.boolean() })

export const ruleSchema = z.object({
  action: z.enum(RULE_ACTIONS),
  labels: textList('A label'),
  types: textList('A type'),
  leastChance: z.int(CHANCE).min(RULE_CHANCE.least, CHANCE).max(RULE_CHANCE.most, CHANCE),
  allowsPublic: z.boolean(),
})

/** When the rule that the person was shown had been turned on; null if they were shown none. */
const seen = z.date().nullable()

export const turnOnSchema = z.object({ rule: ruleSchema, seen })
export const turnOffSchema = z.object({ action: z.enum(RULE_ACTIONS), seen })
