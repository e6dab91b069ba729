import { setTimeout as sleep } from 'node:timers/promises'
import { deserialize, serialize } from 'node:v8'
import { z } from 'zod'
import { AppError, systemCodeOf } from '@/lib/core/app-error'
import { encrypt, decrypt } from '@/lib/core/encryption'
import { hashOf } from '@/lib/core/hash'
import { logError } from '@/lib/core/log'
import { DAY_MS } from '@/lib/core/time'
import { validate } from '@/lib/core/validation'
import { db } from '@/lib/db/client'

const POLL_MS = 100
/** How long after a request began its repeats still wait for it. */
const PATIENCE_MS = 60_000
const UNIQUE_VIOLATION = 'P2002'

const ID_RULE = 'A request’s id is from 1 to 255 characters.'
const requestIdSchema = z.string(ID_RULE).min(1, ID_RULE).max(255, ID_RULE)

interface RepeatableRequest<Reply> {
  senderId: string
  /** The sender's name for this request, the same on every try. Without one, each try counts. */
  requestId: unknown
  input: unknown
  /** Reads the reply that an earlier try stored. */
  replySchema: z.ZodType<Reply>
  /** The id of what a reply made, for telling the sender where to look. */
  keyOf?(reply: NoInfer<Reply>): string | undefined
}

/**
 * Does the work for the first try of a request, and gives every later try the same reply. Work
 * that fails may be tried again. Work that was cut off is never repeated, since it may have landed.
 */
export async function doOnce<Reply>(
  { senderId, requestId, input, replySchema, keyOf }: RepeatableRequest<Reply>,
  work: () => Promise<Reply>,
): Promise<Reply> {
  if (requestId === undefined) return work()
  const name = JSON.stringify([senderId, validate(requestIdSchema, requestId)])
  const [id, inputHash] = [hashOf(name), hashOf([name, input])]

  while (!(await claim(id, inputHash))) {
    const receipt = await db().receipt.findUnique({ where: { id } })
    if (!receipt) continue
    if (receipt.reply !== null) {
      const stored = Buffer.from(decrypt(receipt.reply, 'That reply', name), 'base64')
      const reply = replySchema.safeParse(deserialize(stored))
      if (reply.success && receipt.inputHash === inputHash) return reply.data
      throw changedSince(reply.success ? keyOf?.(reply.data) : undefined)
    }
    if (Date.now() - receipt.createdAt.getTime() > PATIENCE_MS) throw unfinished()
    await sleep(POLL_MS)
  }

  const reply = await work().catch(async (error: unknown) => {
    await db().receipt.deleteMany({ where: { id } })
    throw error
  })
  // The work is done, so a failure here must not be reported as its failure.
  await keep(id, encrypt(serialize(reply).toString('base64'), name)).catch((error: unknown) =>
    logError('A reply could not be kept', error),
  )
  return reply
}

/** Of several servers that try, one gets it. */
async function claim(id: string, inputHash: string): Promise<boolean> {
  if ((await db().receipt.count({ where: { id } })) > 0) return false
  try {
    await db().receipt.create({ data: { id, inputHash, createdAt: new Date() } })
    return true
  } catch (error) {
    if (systemCodeOf(error) === UNIQUE_VIOLATION) return false
    throw error
  }
}

async function keep(id: string, reply: string): Promise<void> {
  await db().receipt.updateMany({ where: { id }, data: { reply } })
  await db().receipt.deleteMany({ where: { createdAt: { lt: new Date(Date.now() - DAY_MS) } } })
}

function changedSince(key?: string): AppError {
  return new AppError(
    'conflict',
    `An earlier try of this was saved${key ? ` as ${key}` : ''}, without the changes made since. Look at it before you send this again.`,
  )
}

function unfinished(): AppError {
  return new AppError(
    'conflict',
    'An earlier try of this has not finished. Check whether it was done before you send this again.',
  )
}
