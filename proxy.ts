import { getSessionCookie } from 'better-auth/cookies'
import { NextResponse, type NextRequest } from 'next/server'
import { contentSecurityPolicy } from '@/lib/web/content-security-policy'

export function proxy(request: NextRequest): NextResponse {
  return detourToSignIn(request) ?? withPolicy(request)
}

/** Only remembers where a signed-out visitor was going. Every page and action checks for itself. */
function detourToSignIn(request: NextRequest): NextResponse | null {
  const { pathname, search } = request.nextUrl
  const isProjectPage = request.method === 'GET' && pathname.startsWith('/projects/')
  if (!isProjectPage || getSessionCookie(request, { cookiePrefix: 'cairn' })) return null
  const signIn = new URL('/sign-in', request.url)
  signIn.searchParams.set('next', pathname + search)
  return NextResponse.redirect(signIn)
}

/** Next.js reads the nonce from the request's policy, and puts it on its own scripts. */
function withPolicy(request: NextRequest): NextResponse {
  const nonce = btoa(crypto.randomUUID())
  const policy = contentSecurityPolicy(nonce)
  const headers = new Headers(request.headers)
  headers.set('Content-Security-Policy', policy)
  headers.set('X-Nonce', nonce)
  return NextResponse.next({ request: { headers }, headers: { 'Content-Security-Policy': policy } })
}

// Not the routes: they send no pages, and a proxy would buffer their uploads.
export const config = { matcher: '/((?!api/|_next/static/).*)' }
