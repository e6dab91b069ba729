import { getSessionCookie } from 'better-auth/cookies'
import { NextResponse, type NextRequest } from 'next/server'

/** Only remembers where a signed-out visitor was going. Every page and action checks for itself. */
export function proxy(request: NextRequest): NextResponse {
  if (request.method !== 'GET' || getSessionCookie(request, { cookiePrefix: 'cairn' })) {
    return NextResponse.next()
  }
  const signIn = new URL('/sign-in', request.url)
  signIn.searchParams.set('next', request.nextUrl.pathname + request.nextUrl.search)
  return NextResponse.redirect(signIn)
}

export const config = { matcher: '/projects/:path*' }
