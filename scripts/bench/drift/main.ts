// Drift, on repositories whose write-ups are labelled.
import fs from 'node:fs'
import os from 'node:os'
import path from 'node:path'
import { disconnect } from '@/lib/db/client'
import { prepareDatabase } from '@/lib/db/migrate'
import { readLabelledSets } from './labelled-sets'
import { printReplay } from './replay'
import { printScores } from './score-drift'

const [part, labels, checkouts] = process.argv.slice(2) as [string, string, string]
const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'cairn-bench-'))
Object.assign(process.env, {
  CAIRN_DATA_DIR: folder,
  DATABASE_URL: '',
  CAIRN_EMBEDDINGS: '',
  CAIRN_EMBEDDINGS_URL: '',
})

try {
  await prepareDatabase()
  await (part === 'replay' ? printReplay : printScores)(readLabelledSets(labels, checkouts))
} finally {
  await disconnect()
  fs.rmSync(folder, { recursive: true })
}
