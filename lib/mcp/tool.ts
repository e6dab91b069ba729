import type { z } from 'zod'
import { requirePermission, type Access } from '@/lib/access/authorize'
import type { Permission } from '@/lib/access/permissions'

interface Description<Input> {
  name: string
  description: string
  input: Input
  /** Whether it takes something from other people, with nobody asked. */
  isDestructive?: boolean
}

export interface Tool extends Description<z.ZodObject> {
  permission: Permission
  /** Its input has been validated by then. The reply is Markdown, or JSON if the tool says so. */
  run(access: Access, input: unknown): Promise<string>
}

export function tool<Needed extends Permission, Input extends z.ZodObject>(
  permission: Needed,
  description: Description<Input>,
  run: (access: Access<Needed>, input: z.output<Input>) => Promise<string>,
): Tool {
  return {
    ...description,
    permission,
    run: (access, input) => run(requirePermission(access, permission), input as z.output<Input>),
  }
}
