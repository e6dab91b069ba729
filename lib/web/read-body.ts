import { AppError } from '@/lib/core/app-error'
import { LIMITS, sizeLimit } from '@/lib/core/limits'

/** Several times what the fullest request holds. Millions would take seconds to parse and check. */
const MAX_JSON_VALUES = 20_000

/** Counts the bytes as they arrive, since a client need not tell the truth about their number. */
export async function readBytes(
  { body }: Request,
  limit: 'requestBytes' | 'webhookBytes' = 'requestBytes',
): Promise<Uint8Array> {
  const chunks: Uint8Array[] = []
  let size = 0
  try {
    for await (const chunk of (body ?? []) as AsyncIterable<Uint8Array>) {
      size += chunk.length
      if (size > LIMITS[limit]) break
      chunks.push(chunk)
    }
  } catch {
    throw new AppError('invalid', 'The request was cut short.')
  }
  if (size > LIMITS[limit])
    throw new AppError('too-large', `A request is at most ${sizeLimit(limit)}.`)
  return Buffer.concat(chunks)
}

export async function readJson(request: Request): Promise<unknown> {
  const text = await readJsonText(request)
  try {
    return JSON.parse(text)
  } catch {
    throw new AppError('invalid', 'The body must be JSON.')
  }
}

/** A body that is quick to parse as JSON, if it is JSON. */
export async function readJsonText(request: Request): Promise<string> {
  const text = new TextDecoder().decode(await readBytes(request))
  let values = 0
  let isInString = false
  for (let at = 0; at < text.length && values <= MAX_JSON_VALUES; at += 1) {
    const character = text[at]
    if (character === '\\') at += 1
    else if (character === '"') isInString = !isInString
    else if (!isInString && (character === ',' || character === '[' || character === '{'))
      values += 1
  }
  if (values <= MAX_JSON_VALUES) return text
  const limit = MAX_JSON_VALUES.toLocaleString('en')
  throw new AppError('too-large', `A request holds at most ${limit} values.`)
}
