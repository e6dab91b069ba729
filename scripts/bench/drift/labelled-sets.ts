import fs from 'node:fs'
import path from 'node:path'
import { z } from 'zod'

const setSchema = z.object({
  commit: z.string(),
  /** By the path of the write-up. */
  entries: z.record(
    z.string(),
    z.object({
      label: z.enum(['stale', 'drifted', 'true']),
      evidence: z.array(z.object({ name: z.string(), check: z.string() })),
    }),
  ),
})

export type LabelledSet = z.infer<typeof setSchema> & { name: string; checkout: string }

/** Each `NAME.json` is of the repository `NAME`. */
export function readLabelledSets(folder: string, checkouts: string): LabelledSet[] {
  return fs
    .readdirSync(folder)
    .filter((file) => file.endsWith('.json'))
    .map((file) => ({
      ...setSchema.parse(JSON.parse(fs.readFileSync(path.join(folder, file), 'utf8'))),
      name: path.parse(file).name,
      checkout: path.resolve(checkouts, path.parse(file).name),
    }))
}
