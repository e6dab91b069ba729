import { findSimilar } from '@/lib/merging/similar-entries'
import { similarSchema } from '@/lib/review/review-schemas'
import { projectQuery } from '@/lib/web/routes'

export const POST = projectQuery(similarSchema, (access, { content }) =>
  findSimilar(access, content, []),
)
