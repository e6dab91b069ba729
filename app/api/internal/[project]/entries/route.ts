import { entryFiltersSchema } from '@/lib/entries/entry-schemas'
import { listEntries } from '@/lib/entries/list-entries'
import { projectRoute } from '@/lib/web/routes'

export const GET = projectRoute('project.read', entryFiltersSchema, listEntries)
