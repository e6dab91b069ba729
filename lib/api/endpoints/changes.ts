import { z } from 'zod'
import { getChange } from '@/lib/repository/changes/get-change'
import { changeIdSchema } from '@/lib/workflows/agents/agent-schemas'
import { projectEndpoint } from '../endpoint'
import { changeJson } from '../json-forms'
import { changeJsonSchema } from '../json-schemas'

export const CHANGE_ENDPOINTS = [
  projectEndpoint(
    'project.read',
    {
      name: 'getChange',
      method: 'GET',
      path: '/changes/{id}',
      params: z.object({ id: changeIdSchema }),
      summary: "A change from the repository's history, with its files and linked issues",
      reply: changeJsonSchema,
    },
    async (access, { params: { id } }) => changeJson(await getChange(access, id)),
  ),
]
