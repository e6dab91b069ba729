import { draftSchema } from '@/lib/reports/report-schemas'
import { tryDraft } from '@/lib/reports/try-draft'
import { projectQuery } from '@/lib/web/routes'

export const POST = projectQuery(draftSchema, tryDraft)
