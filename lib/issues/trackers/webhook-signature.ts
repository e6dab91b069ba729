import { createHmac, timingSafeEqual } from 'node:crypto'
import type { Delivery } from './tracker'

/** Whether a header holds `prefix` and then the body's HMAC-SHA256, in hex. */
export function hasSignature(
  { headers, body }: Delivery,
  secret: string,
  { header, prefix = '' }: { header: string; prefix?: string },
): boolean {
  const given = Buffer.from(headers.get(header) ?? '')
  const expected = Buffer.from(prefix + createHmac('sha256', secret).update(body).digest('hex'))
  return given.length === expected.length && timingSafeEqual(given, expected)
}
