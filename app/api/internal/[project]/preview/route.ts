import { previewOutput } from '@/lib/reports/preview-output'
import { previewSchema } from '@/lib/reports/report-schemas'
import { projectRoute } from '@/lib/web/routes'

export const GET = projectRoute('project.read', previewSchema, previewOutput)
