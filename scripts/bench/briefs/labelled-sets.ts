import fs from 'node:fs'
import path from 'node:path'
import { z } from 'zod'
import { appRoot } from '@/lib/core/app-root'

const OWN_SETS = path.join(appRoot(), 'scripts', 'bench', 'briefs', 'sets')

const textSchema = z.object({ title: z.string(), body: z.string() })
/** An entry is named by its id in its source, or else by the one that an import gives it. */
const issueSchema = textSchema.extend({
  /** For each entry that helps, words of which a good quote holds one. */
  helps: z.record(z.string(), z.array(z.string())),
  harmless: z.array(z.string()),
})
const setSchema = z.object({
  library: z.string(),
  issues: z.array(issueSchema),
  /** Short, plain tasks, as people type them for an agent. */
  prompts: z.array(issueSchema),
})
const labelsSchema = z.record(
  z.string(),
  z.object({ harmless: issueSchema.shape.harmless, mustSay: issueSchema.shape.helps }),
)

export type LabelledIssue = z.infer<typeof issueSchema>
export type LabelledSet = z.infer<typeof setSchema> & { name: string }

/** The project's own, which the weights of the chance and of quoting are fitted on. */
export function readOwnSets(): LabelledSet[] {
  return fs.readdirSync(OWN_SETS).map((file) => ({
    name: path.parse(file).name,
    ...setSchema.parse(readJson(path.join(OWN_SETS, file))),
  }))
}

/** A folder's `NAME/issues.jsonl` and `NAME/labels.json`, for the library of the own set NAME. */
export function readHeldOutSets(folder: string): LabelledSet[] {
  return readOwnSets()
    .filter(({ name }) => fs.existsSync(path.join(folder, name)))
    .map(({ name, library }) => {
      const labels = labelsSchema.parse(readJson(path.join(folder, name, 'labels.json')))
      const lines = fs.readFileSync(path.join(folder, name, 'issues.jsonl'), 'utf8').trim()
      const issues = lines.split('\n').map((line) => {
        const { id, ...text } = textSchema.extend({ id: z.string() }).parse(JSON.parse(line))
        return { ...text, helps: labels[id]!.mustSay, harmless: labels[id]!.harmless }
      })
      return { name, library, issues, prompts: [] }
    })
}

function readJson(file: string): unknown {
  return JSON.parse(fs.readFileSync(file, 'utf8'))
}
