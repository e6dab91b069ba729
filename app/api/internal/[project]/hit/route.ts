import { getHitDetails, hitSchema } from '@/lib/reports/get-hit-details'
import { projectRoute } from '@/lib/web/routes'

export const GET = projectRoute('project.read', hitSchema, getHitDetails)
