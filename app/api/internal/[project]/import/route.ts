import { z } from 'zod'
import { uploadSources } from '@/lib/transfer/upload-sources'
import { streamImport } from '@/lib/web/stream-import'
import { projectRoute } from '@/lib/web/routes'

export const POST = projectRoute(
  'issue.import',
  z.object({ dryRun: z.stringbool() }),
  async (access, { dryRun }, request) => streamImport(access, await uploadSources(request), dryRun),
)
