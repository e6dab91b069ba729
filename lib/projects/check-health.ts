import { db } from '@/lib/db/client'

export async function isDatabaseReachable(): Promise<boolean> {
  try {
    await db().project.findFirst({ select: { id: true } })
    return true
  } catch {
    return false
  }
}
