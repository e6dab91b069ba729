'use server'

import { projectAction } from '@/lib/web/actions'
import { turnRuleOff, turnRuleOn } from '@/lib/workflows/triage/rules'
import { setDismissed } from '@/lib/workflows/triage/triage-queue'
import { dismissalSchema, turnOffSchema, turnOnSchema } from '@/lib/workflows/triage/triage-schemas'

export const setDismissedAction = projectAction('issue.publish', dismissalSchema, setDismissed)

export const turnRuleOnAction = projectAction('settings.manage', turnOnSchema, turnRuleOn)

export const turnRuleOffAction = projectAction('settings.manage', turnOffSchema, turnRuleOff)
