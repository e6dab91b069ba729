import { once } from 'node:events'
import http from 'node:http'
import type { AddressInfo } from 'node:net'
import Provider from 'oidc-provider'

async function listen(handle: http.RequestListener) {
  const server = http.createServer(handle)
  await once(server.listen(0, '127.0.0.1'), 'listening')
  const stop = () => {
    server.closeAllConnections()
    server.close()
  }
  return { port: (server.address() as AddressInfo).port, stop }
}

/** Like nginx with no settings, it passes on neither the visitor's Host nor X-Forwarded-Host. */
export async function startReverseProxy() {
  const state = { upstream: '' }
  const { port, stop } = await listen((request, response) => {
    const headers = { ...request.headers, host: new URL(state.upstream).host }
    const forwarded = http.request(state.upstream + request.url, {
      method: request.method,
      headers,
    })
    forwarded.on('response', (reply) =>
      reply.pipe(response.writeHead(reply.statusCode!, reply.headers)),
    )
    request.pipe(forwarded.on('error', () => response.destroy()))
  })
  return Object.assign(state, { url: `http://localhost:${port}`, stop })
}

/** A real OpenID provider, at which whoever `person` names signs in at once. */
export async function startIdentityProvider(publicUrl: string) {
  const state = { person: { email: '', email_verified: true }, subjectPrefix: '' }
  const { port, stop } = await listen(async (request, response) => {
    if (!request.url!.startsWith('/interaction/')) return provider.callback()(request, response)
    const accountId = state.subjectPrefix + state.person.email
    const grant = new provider.Grant({ accountId, clientId: 'cairn' })
    grant.addOIDCScope('openid email profile')
    const result = { login: { accountId }, consent: { grantId: await grant.save() } }
    await provider.interactionFinished(request, response, result)
  })
  const env = {
    CAIRN_PUBLIC_URL: publicUrl,
    CAIRN_OIDC_ISSUER: `http://127.0.0.1:${port}`,
    CAIRN_OIDC_CLIENT_ID: 'cairn',
    CAIRN_OIDC_CLIENT_SECRET: 'a-secret-for-tests',
  }
  const provider = new Provider(env.CAIRN_OIDC_ISSUER, {
    clients: [
      {
        client_id: env.CAIRN_OIDC_CLIENT_ID,
        client_secret: env.CAIRN_OIDC_CLIENT_SECRET,
        redirect_uris: [`${publicUrl}/api/auth/callback/oidc`],
      },
    ],
    cookies: { keys: ['a-key-for-tests'] },
    ttl: { AccessToken: 600, Grant: 600, IdToken: 600, Interaction: 600, Session: 600 },
    claims: { email: ['email', 'email_verified'], profile: ['name'] },
    features: { devInteractions: { enabled: false } },
    findAccount: (_context, sub) => ({ accountId: sub, claims: () => ({ sub, ...state.person }) }),
  })
  return Object.assign(state, { env, stop })
}
