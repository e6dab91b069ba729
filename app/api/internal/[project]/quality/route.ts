import { z } from 'zod'
import { measureQuality } from '@/lib/quality/measure-quality'
import { projectRoute } from '@/lib/web/routes'

export const GET = projectRoute('project.read', z.object({}), measureQuality)
