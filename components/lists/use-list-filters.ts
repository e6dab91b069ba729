import type { QueryParams } from '@/components/data/request'
import { useUrlState } from '@/components/data/use-url-state'

interface ListFilters {
  filters: QueryParams
  /** Props for the control of one filter. Changing it goes back to the first page. */
  bind(name: string): { value: string | undefined; onChange(value: string): void }
}

export function useListFilters(): ListFilters {
  const [filters, setFilters] = useUrlState()
  return {
    filters,
    bind: (name) => ({
      value: filters[name],
      onChange: (value) => setFilters({ [name]: value, page: '' }),
    }),
  }
}
