import { useSearchParams } from 'next/navigation'
import { queryString, type QueryParams } from './request'

type SetUrlState = (changes: QueryParams, history?: 'push' | 'replace') => void

/** State that lives in the address, so that a view can be shared. Setting it asks no server. */
export function useUrlState(): [QueryParams, SetUrlState] {
  return [Object.fromEntries(useSearchParams()), setUrlState]
}

const setUrlState: SetUrlState = (changes, history = 'replace') => {
  const search = queryString({
    ...Object.fromEntries(new URLSearchParams(location.search)),
    ...changes,
  })
  window.history[`${history}State`](null, '', search ? `?${search}` : location.pathname)
}
