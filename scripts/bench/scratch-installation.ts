import fs from 'node:fs'
import os from 'node:os'
import path from 'node:path'
import { disconnect } from '@/lib/db/client'
import { prepareDatabase } from '@/lib/db/migrate'
import { stopEmbedding } from '@/lib/search/embed-backlog'

/**
 * Does the work in an empty data folder, which is deleted afterwards. The benchmarks that follow get
 * the environment back.
 */
export async function inScratchInstallation<Result>(
  work: (folder: string) => Promise<Result>,
  env: Record<string, string> = { CAIRN_EMBEDDINGS: '', CAIRN_EMBEDDINGS_URL: '' },
): Promise<Result> {
  const before = process.env
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'cairn-bench-'))
  process.env = { ...before, CAIRN_DATA_DIR: folder, DATABASE_URL: '', ...env }
  try {
    await prepareDatabase()
    return await work(folder)
  } finally {
    await stopEmbedding()
    await disconnect()
    process.env = before
    fs.rmSync(folder, { recursive: true })
  }
}
