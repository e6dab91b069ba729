import type { Access } from '@/lib/access/authorize'
import { findSimilar } from '@/lib/knowledge/merging/similar-entries'
import { askModel } from '@/lib/language-model/ask-model'
import { connectModel } from '@/lib/language-model/model-settings'
import { BLANK_CONTENT } from '@/lib/model/entry'
import type { Distiller } from '../distiller'
import { fitBesideChunk, chunkAt, type Excerpt } from './chunks'
import { answerSchema, INSTRUCTIONS, toFindings } from './model-findings'

const LEAST_CHUNK_TOKENS = 250

/**
 * Asks the project's model about one chunk after another. The model has no tools: it can only answer.
 * All that one distiller reads is one run, under one token cap.
 */
export async function modelDistiller(
  access: Access,
  source: keyof typeof INSTRUCTIONS = 'conversation',
): Promise<Distiller> {
  const model = await connectModel(access)
  const system = INSTRUCTIONS[source]
  let budget = model.tokenCap

  return async function* ({ title, turns: all }, from, signal) {
    let position = from
    let size = model.chunkTokens
    while (position.turns < all.length) {
      const { earlier, turns, upTo, tokens } = chunkAt(all, position, size)
      const library = fitBesideChunk(size, await nearestEntries(access, title, turns))
      // As JSON, no turn can close a delimiter and pass for Cairn's own words.
      const prompt = JSON.stringify({ title, library, earlier, turns })
      const question = { system, prompt, schema: answerSchema, budget, signal }
      const reply = await askModel(model, question)
      const { usage } = reply
      budget -= usage.inputTokens + usage.outputTokens

      if ('answer' in reply) {
        const shown = library.map(({ id }) => id)
        const findings = reply.answer.findings.flatMap((found) => toFindings(found, shown))
        yield { upTo, findings, usage }
        position = upTo
      } else {
        // What was too long for the model's context is read again in smaller chunks.
        size = Math.min(size, tokens) / 3
        const failure = reply.isTooLong && size >= LEAST_CHUNK_TOKENS ? undefined : reply.failure
        yield { upTo: position, findings: [], usage, failure }
        if (failure) return
      }
    }
  }
}

async function nearestEntries(
  access: Access,
  title: string,
  turns: Excerpt[],
): Promise<{ id: string; title: string; says: string }[]> {
  const body = turns.map(({ text }) => text).join('\n')
  const nearest = await findSimilar(access, { ...BLANK_CONTENT, title, body }, [])
  return nearest.map((entry) => ({ id: entry.key, title: entry.title, says: entry.advice }))
}
