import { z } from 'zod'
import { searchText } from '@/lib/core/paging'
import { quickSearch } from '@/lib/search/quick-search'
import { projectRoute } from '@/lib/web/routes'
import { findFiles } from '@/lib/workflows/code-map/find-files'

export const GET = projectRoute(
  'project.read',
  z.object({ q: searchText, all: z.stringbool().optional() }),
  async (access, { q, all }) => {
    // Together, so that they wait only once for an index that is behind.
    const [entries, issues, changes, files] = await Promise.all([
      quickSearch(access, q, { among: all ? 'all entries' : 'entries', limit: 6 }),
      quickSearch(access, q, { among: 'issues', limit: 6 }),
      quickSearch(access, q, { among: 'changes', limit: 4 }),
      findFiles(access, q, 4),
    ])
    return { entries, issues, changes, files }
  },
)
