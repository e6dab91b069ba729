// It uses node:http, since loading `fetch` takes as long as all the rest of a hook.
import type { IncomingMessage } from 'node:http'
import { createRequire } from 'node:module'
import type { Library, PromptEntry } from './library'

/** Importing node:http as a module would load `fetch` after all, in some versions of Node.js. */
const load = createRequire(import.meta.url)

export function remoteLibrary(url: string, token: string | undefined, project?: string): Library {
  if (!/^https?:\/\/[^/]/.test(url) || !URL.canParse(url))
    throw new Error('The URL must be an address like https://cairn.example.com.')
  if (!token) throw new Error('A server needs a token. Put one in CAIRN_TOKEN.')
  const base = `${url.replace(/\/+$/, '')}/api/v1/projects`
  const call = async <Reply>(path: string, body?: object): Promise<Reply> => {
    const key = project ?? (await send<{ items: { key: string }[] }>(base, token)).items[0]!.key
    return send(`${base}/${encodeURIComponent(key)}${path}`, token, body)
  }
  return {
    summaries: () => call('/summaries'),
    checkPrompt: async (text) =>
      (await call<{ json: { entries: PromptEntry[] } }>('/outputs/check', { text })).json.entries,
    applies: (request) => call('/applies', request),
    submit: async (transcript) =>
      call('/conversations', (await import('node:zlib')).gzipSync(transcript)),
  }
}

async function send<Reply>(url: string, token: string, body?: object): Promise<Reply> {
  const { request }: typeof import('node:http') = load(
    url.startsWith('https:') ? 'node:https' : 'node:http',
  )
  const isFile = body instanceof Uint8Array
  const headers = {
    Authorization: `Bearer ${token}`,
    'Content-Type': isFile ? 'application/octet-stream' : 'application/json',
  }
  const response = await new Promise<IncomingMessage>((resolve, reject) => {
    request(url, { method: body ? 'POST' : 'GET', headers }, resolve)
      .on('error', (error: NodeJS.ErrnoException) =>
        reject(
          new Error(`${new URL(url).origin} cannot be reached: ${error.message || error.code}`),
        ),
      )
      .end(isFile ? body : JSON.stringify(body))
  })
  let text = ''
  for await (const chunk of response.setEncoding('utf8')) text += chunk
  const reply = parsed(text)
  if (response.statusCode === 200 && reply) return reply as Reply
  const cause = reply?.error?.message ?? "That is not Cairn's reply. Check the URL."
  throw new Error(`The server answered ${response.statusCode}. ${cause}`)
}

function parsed(text: string): { error?: { message?: string } } | null {
  try {
    return JSON.parse(text)
  } catch {
    return null
  }
}
