export const HTTP_STATUS = {
  invalid: 400,
  unauthenticated: 401,
  forbidden: 403,
  'not-found': 404,
  'wrong-method': 405,
  conflict: 409,
  'needs-consent': 409,
  full: 409,
  gone: 410,
  'too-large': 413,
  'rate-limited': 429,
  internal: 500,
  'tracker-refused': 502,
  unavailable: 503,
} as const

export type ErrorCode = keyof typeof HTTP_STATUS

/** An error as it crosses to the browser or the terminal. */
export interface Failure {
  code: ErrorCode
  message: string
  /** Messages by the name of the field that they concern. */
  fields?: Record<string, string>
}

/** An expected error, whose message is written for the user. */
export class AppError extends Error implements Failure {
  override readonly name = 'AppError'
  retryAt?: Date

  constructor(
    readonly code: ErrorCode,
    message: string,
    readonly fields?: Record<string, string>,
  ) {
    super(message)
  }
}

/** `retryAt` is absent when the other side did not say how long to wait. */
export function rateLimited(message: string, retryAt?: Date): AppError {
  return Object.assign(new AppError('rate-limited', message), { retryAt })
}

/** Next.js loads several copies of a module, so `instanceof AppError` is not reliable. */
export function isAppError(error: unknown, code?: ErrorCode): error is AppError {
  if (!(error instanceof Error) || error.name !== 'AppError') return false
  return code === undefined || (error as AppError).code === code
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error)
}

/** The code of a system or driver error, such as `EACCES`. */
export function systemCodeOf(error: unknown): string {
  return error instanceof Error && 'code' in error ? String(error.code) : ''
}
