import { inspectHit } from '@/lib/reports/inspecting/inspect-hit'
import { inspectionSchema } from '@/lib/reports/report-schemas'
import { projectQuery } from '@/lib/web/routes'

export const POST = projectQuery(inspectionSchema, inspectHit)
