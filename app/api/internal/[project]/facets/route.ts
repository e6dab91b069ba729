import { z } from 'zod'
import { FACETS, listFacet } from '@/lib/search/list-facet'
import { projectRoute } from '@/lib/web/routes'

export const GET = projectRoute(
  'project.read',
  z.object({ of: z.enum(FACETS) }),
  (access, { of }) => listFacet(access, of),
)
