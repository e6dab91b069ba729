import { z } from 'zod'
import { LIMITS } from '@/lib/core/limits'
import { shortText, storableText, versionNumber } from '@/lib/core/validation'
import { entryKeySchema } from '@/lib/entries/entry-schemas'

export const artifactPathSchema = shortText('A path', LIMITS.tagLength)
  .overwrite((path) => path.replaceAll('\\', '/').normalize('NFC'))
  .refine(
    (path) =>
      !/[\p{Cc}\p{Cf}]/u.test(path) && path.split('/').every((part) => !/^[.\s]*$/.test(part)),
    'Name it like notes.md or design/flow.md, with no empty part, no ".." and no hidden characters.',
  )
  .refine(
    (path) => path.split('/').length <= LIMITS.nesting,
    `Folders may nest at most ${LIMITS.nesting} levels deep.`,
  )

export const putArtifactSchema = z.object({
  key: entryKeySchema,
  path: artifactPathSchema,
  content: z.union([storableText, z.file()]),
  /** The entry's version that the replaced artifact was added in; absent for a new one. */
  replaces: versionNumber.optional(),
})

export const artifactIdSchema = z.object({ id: z.uuid() })
