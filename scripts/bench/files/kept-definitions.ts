import fs from 'node:fs'
import path from 'node:path'
import { appRoot } from '@/lib/core/app-root'
import { hashOf } from '@/lib/core/hash'
import { definitionsSchema } from '@/lib/model/definition'
import type { IndexedFile } from '@/lib/ranking/files/file-candidate'
import { parseDefinitions } from '@/lib/repository/definitions/parse-definitions'

const PARSER = path.join(appRoot(), 'lib', 'repository', 'definitions')
const version = hashOf(
  ['grammars.ts', 'parse-definitions.ts'].map((file) =>
    fs.readFileSync(path.join(PARSER, file), 'utf8'),
  ),
)
const folder = path.join(appRoot(), '.cairn', 'bench', `${version}.definitions`)

/** Parsing is most of a first run, so its results stay on disk until the parser changes. */
export async function withKeptDefinitions(
  file: Omit<IndexedFile, 'definitions'>,
  blob: string,
): Promise<IndexedFile> {
  const kept = path.join(folder, `${blob}${path.extname(file.path)}.json`)
  if (fs.existsSync(kept)) {
    const definitions = definitionsSchema.parse(JSON.parse(fs.readFileSync(kept, 'utf8')))
    return { ...file, definitions }
  }
  const definitions = await parseDefinitions(file.path, file.content)
  fs.mkdirSync(folder, { recursive: true })
  fs.writeFileSync(kept, JSON.stringify(definitions))
  return { ...file, definitions }
}
