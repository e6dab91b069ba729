import { z } from 'zod'
import { uploadSources } from '@/lib/transfer/upload-sources'
import { streamImport } from '@/lib/web/stream-import'
import { projectRoute } from '@/lib/web/routes'

export const POST = projectRoute(
  'issue.import',
  z.object({ dryRun: z.stringbool(), review: z.stringbool().default(false) }),
  async (access, { dryRun, review }, request) =>
    streamImport(access, await uploadSources(request), { isDryRun: dryRun, isForReview: review }),
)
