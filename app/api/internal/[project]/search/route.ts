import { z } from 'zod'
import { searchText } from '@/lib/core/paging'
import { quickSearch } from '@/lib/search/quick-search'
import { projectRoute } from '@/lib/web/routes'

export const GET = projectRoute(
  'project.read',
  z.object({ q: searchText, all: z.stringbool().optional() }),
  async (access, { q, all }) => ({
    entries: await quickSearch(access, q, { among: all ? 'all entries' : 'entries', limit: 6 }),
    issues: await quickSearch(access, q, { among: 'issues', limit: 6 }),
  }),
)
