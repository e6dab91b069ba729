import { z } from 'zod'
import { authorize } from '@/lib/access/authorize'
import { ROLES } from '@/lib/access/permissions'
import { pageSchema, type Endpoint } from './endpoint'
import { CHANGE_ENDPOINTS } from './endpoints/changes'
import { ISSUE_ENDPOINTS } from './endpoints/issues'
import { KNOWLEDGE_ENDPOINTS } from './endpoints/knowledge'
import { OUTPUT_ENDPOINTS } from './endpoints/outputs'
import { PROPOSING_ENDPOINTS } from './endpoints/proposing'

const listProjects: Endpoint = {
  name: 'listProjects',
  method: 'GET',
  path: '/projects',
  permission: 'project.read',
  summary: "The token's project, and its role there",
  reply: pageSchema(z.object({ key: z.string(), name: z.string(), role: z.enum(ROLES) })),
  async run(actor) {
    const { project } = await authorize(actor, actor.agent.projectKey, 'project.read')
    return {
      items: [{ key: project.key, name: project.name, role: actor.agent.role }],
      nextCursor: null,
    }
  },
}

/** Paths, parameters and keys are a promise to people's scripts: add to them, and change none. */
export const ENDPOINTS: Endpoint[] = [
  listProjects,
  ...KNOWLEDGE_ENDPOINTS,
  ...ISSUE_ENDPOINTS,
  ...CHANGE_ENDPOINTS,
  ...OUTPUT_ENDPOINTS,
  ...PROPOSING_ENDPOINTS,
]
