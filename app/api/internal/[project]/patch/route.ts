import { z } from 'zod'
import { makePatch } from '@/lib/transfer/exporting/make-patch'
import { attachment } from '@/lib/web/attachment'
import { projectRoute } from '@/lib/web/routes'

export const GET = projectRoute('repository.patch', z.object({}), async (access) =>
  attachment('cairn.patch', (await makePatch(access)).patch),
)
