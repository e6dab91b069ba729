import type { Access } from '@/lib/access/authorize'
import { BLANK_CONTENT } from '@/lib/entries/entry-model'
import { findSimilar } from '@/lib/merging/similar-entries'
import type { Distiller } from '../distiller'
import { askModel } from './ask-model'
import { chunksOf } from './chunks'
import { answerSchema, INSTRUCTIONS, toFindings } from './model-findings'
import { connectModel } from './model-settings'

/** Asks the project's model about one chunk after another. The model has no tools: it can only answer. */
export async function modelDistiller(access: Access): Promise<Distiller> {
  const model = await connectModel(access)

  return async function* ({ title, turns: all }, from, signal) {
    let position = from
    let budget = model.tokenCap
    for (const { earlier, turns, upTo } of chunksOf(all, from, model.chunkTokens)) {
      const body = turns.map(({ text }) => text).join('\n')
      const nearest = await findSimilar(access, { ...BLANK_CONTENT, title, body }, [])
      const library = nearest.map((entry) => ({
        id: entry.key,
        title: entry.title,
        says: entry.advice,
      }))
      // As JSON, no turn can close a delimiter and pass for Cairn's own words.
      const prompt = JSON.stringify({ title, library, earlier, turns })
      const question = { system: INSTRUCTIONS, prompt, schema: answerSchema, budget, signal }
      const reply = await askModel(model, question)
      const { usage } = reply
      if ('failure' in reply)
        return yield { upTo: position, findings: [], usage, failure: reply.failure }

      const shown = library.map(({ id }) => id)
      yield {
        upTo,
        findings: reply.answer.findings.flatMap((found) => toFindings(found, shown)),
        usage,
      }
      position = upTo
      budget -= usage.inputTokens + usage.outputTokens
    }
  }
}
