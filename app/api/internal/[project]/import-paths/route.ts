import { z } from 'zod'
import { worthUploading } from '@/lib/transfer/sources/source-paths'
import { projectQuery } from '@/lib/web/routes'

/** Says which files of a folder are worth uploading, from their names. */
export const POST = projectQuery(
  z.object({ paths: z.array(z.string().max(4096)) }),
  async (_access, { paths }) => worthUploading(paths),
)
