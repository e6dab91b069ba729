import { issueFiltersSchema } from '@/lib/issues/issue-schemas'
import { listIssues } from '@/lib/issues/list-issues'
import { projectRoute } from '@/lib/web/routes'

export const GET = projectRoute('project.read', issueFiltersSchema, listIssues)
