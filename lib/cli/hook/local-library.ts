import fs from 'node:fs'
import { authorize, type Access } from '@/lib/access/authorize'
import { delayWasmOptimisation } from '@/lib/core/own-process'
import { validate } from '@/lib/core/validation'
import { databaseLocation } from '@/lib/db/database-location'
import { prepareDatabase } from '@/lib/db/migrate'
import { checkValidity } from '@/lib/knowledge/trust/check-validity'
import { appliesRequestSchema } from '@/lib/outputs/applying/applies-schemas'
import { findApplying } from '@/lib/outputs/applying/find-applying'
import { openContext } from '@/lib/outputs/building/open-context'
import { buildPromptCheck } from '@/lib/outputs/building/prompt-check'
import { draftSubject } from '@/lib/outputs/building/subject'
import { identifyAgent } from '../identify-agent'
import { refresh } from '../refresh'
import type { Library } from './library'

/** Straight from the database, with the rights that `cairn mcp` gives an agent. */
export async function localLibrary(token: string | undefined, project?: string): Promise<Library> {
  const location = databaseLocation()
  // A hook runs in someone's repository, where it must not start a database of its own.
  if (location.provider === 'sqlite' && !fs.existsSync(location.file))
    throw new Error(`There is no ${location.file}. Give --url, or set CAIRN_DATA_DIR.`)
  delayWasmOptimisation()
  await prepareDatabase()
  const actor = await identifyAgent(token, project)
  const { projectKey } = actor.agent
  const checked = async (): Promise<Access> => {
    const access = await authorize(actor, projectKey, 'project.read')
    await refresh(checkValidity, access)
    return access
  }
  return {
    async summaries() {
      const { listSummaries } = await import('@/lib/workflows/agents/served-entries')
      return listSummaries(await checked())
    },
    async checkPrompt(text) {
      // A model would be loaded anew for each prompt.
      const options = { ranker: 'default', isByWordsAlone: true } as const
      const { context } = await openContext(await checked(), draftSubject(text), options)
      return (await buildPromptCheck(context)).json.entries
    },
    applies: async (request) =>
      findApplying(await checked(), validate(appliesRequestSchema, request)),
    async submit(transcript) {
      const { storeTranscript } = await import('@/lib/workflows/agents/store-transcript')
      const access = await authorize(actor, projectKey, 'conversation.distill')
      return storeTranscript.run(access, { bytes: transcript, distiller: 'built-in' })
    },
  }
}
