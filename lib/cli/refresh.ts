import type { Access } from '@/lib/access/authorize'
import { isAppError } from '@/lib/core/app-error'
import { tell } from './run-command'

/** No server may be running to keep the files and the entries' validity up to date. */
export async function refresh(
  check: (access: Access) => Promise<void>,
  access: Access,
): Promise<void> {
  try {
    await check(access)
  } catch (error) {
    if (!isAppError(error)) throw error
    tell(`${error.message} Using the repository as it was last read.`)
  }
}
