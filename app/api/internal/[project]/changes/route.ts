import { listFilterSchema } from '@/lib/core/paging'
import { listChanges } from '@/lib/search/list-changes'
import { projectRoute } from '@/lib/web/routes'

export const GET = projectRoute('project.read', listFilterSchema, listChanges)
