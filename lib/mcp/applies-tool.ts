import { appliesRequestSchema } from '@/lib/outputs/applying/applies-schemas'
import { findApplying } from '@/lib/outputs/applying/find-applying'
import { tool } from './tool'

export const APPLIES_TOOL = tool(
  'project.read',
  {
    name: 'what_applies',
    description:
      'The entries that apply to some files or to a diff, and those that the diff would outdate, as JSON. Call it with paths before you edit, and with the diff before you commit.',
    input: appliesRequestSchema,
  },
  async (access, request) => JSON.stringify(await findApplying(access, request)),
)
