import { AppError, type Failure } from '@/lib/core/app-error'

export type QueryParams = Record<string, string | undefined>

export function unreachable(): AppError {
  return new AppError(
    'unavailable',
    'Cairn could not be reached. Check your connection, or reload if it was just updated.',
  )
}

/** Without empty values and in a fixed order, so that equal requests share a cache entry. */
export function queryString(params: QueryParams): string {
  const search = new URLSearchParams()
  for (const [name, value] of Object.entries(params)) if (value) search.set(name, value)
  search.sort()
  return search.toString()
}

/** Calls one of the app's own routes. It throws an AppError that can be shown as it is. */
export async function request(
  project: string,
  route: string,
  params: QueryParams,
  init?: RequestInit,
): Promise<Response> {
  const response = await fetch(
    `/api/internal/${project}/${route}?${queryString(params)}`,
    init,
  ).catch(() => null)
  if (response?.ok) return response
  const body = (await response?.json().catch(() => null)) as { error?: Failure } | null
  throw body?.error ? new AppError(body.error.code, body.error.message) : unreachable()
}
