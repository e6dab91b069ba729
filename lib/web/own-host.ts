import type { IncomingMessage, ServerResponse } from 'node:http'
import { isIP } from 'node:net'
import { hostname as machineName } from 'node:os'

/**
 * Another site can point its own domain at this machine, and its pages then count as Cairn's.
 * An address, or a name with no dots, cannot be such a domain.
 */
function isOwnHost(host: string, publicUrl?: string): boolean {
  const name = URL.parse(`http://${host}`)?.hostname
  if (!name) return false
  const known = [machineName().toLowerCase(), publicUrl && new URL(publicUrl).hostname]
  return known.includes(name) || isIP(name) > 0 || !name.includes('.')
}

/** Runs before every request. False if it has answered that one itself. */
export function admit(
  { headers }: IncomingMessage,
  response: ServerResponse,
  publicUrl?: string,
): boolean {
  if (!isOwnHost(headers.host ?? 'localhost', publicUrl)) {
    response.writeHead(421, { 'Content-Type': 'text/plain; charset=utf-8' })
    response.end(
      'Cairn does not know this name as its own. Set CAIRN_PUBLIC_URL to this address, or have the proxy pass on the Host header.\n',
    )
    return false
  }
  // Next.js refuses an action whose origin is not its host, which not every proxy passes on.
  if (publicUrl && headers.origin === publicUrl)
    headers['x-forwarded-host'] = new URL(publicUrl).host
  return true
}
