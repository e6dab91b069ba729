import type { ProjectPaths } from '@/components/project/paths'
import type { CodeFilters } from '@/lib/workflows/code-map/code-filters'

const DEFAULTS: CodeFilters = { q: '', show: '', sort: 'name', page: 1, entryPage: 1 }

export function codeAddress(to: ProjectPaths, path: string, filters: Partial<CodeFilters>): string {
  const chosen = Object.entries(filters)
    .filter(([name, value]) => value !== DEFAULTS[name as keyof CodeFilters])
    .map(([name, value]) => [name, String(value)])
  return chosen.length > 0 ? `${to.code(path)}?${new URLSearchParams(chosen)}` : to.code(path)
}
