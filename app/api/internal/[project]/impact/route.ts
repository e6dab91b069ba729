import { impactOf } from '@/lib/review/impact'
import { changeSchema } from '@/lib/review/review-schemas'
import { projectQuery } from '@/lib/web/routes'

export const POST = projectQuery(changeSchema, impactOf)
