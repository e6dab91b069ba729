import { projectQuery } from '@/lib/web/routes'
import { ruleSchema } from '@/lib/workflows/triage/triage-schemas'
import { tryRule } from '@/lib/workflows/triage/try-rule'

export const POST = projectQuery(ruleSchema, tryRule)
