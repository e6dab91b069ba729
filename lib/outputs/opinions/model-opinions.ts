import { z } from 'zod'
import { hashOf } from '@/lib/core/hash'
import { db } from '@/lib/db/client'
import { toEntry } from '@/lib/db/records/entry'
import { findJudge, type Judge } from '@/lib/language-model/judge'
import type { ChancePart } from '@/lib/model/chance'
import { ownTextHash } from '@/lib/model/own-text'
import { passagesFor } from '@/lib/ranking/quoting/quote-advice'
import type { ProjectIndex } from '@/lib/search/project-index'
import { quotableOf } from '@/lib/search/quotable-of'
import type { JudgedText } from './judgements'

export const fitSchema = z.enum(['helps', 'unsure', 'unrelated'])
export type Fit = z.infer<typeof fitSchema>

/** In log odds: enough to show any hit that is possibly related, or to drop all but the surest. */
const PARTS: Record<Fit, { says: string; value: number }> = {
  helps: { says: 'finds that it helps', value: 2 },
  unsure: { says: 'cannot tell whether it helps', value: 0 },
  unrelated: { says: 'finds that it does not help', value: -4 },
}

export interface ModelOpinions {
  parts: Map<string, ChancePart>
  pickedPassages: Map<string, string>
  /** When the latest of them was given, in milliseconds, or 0. */
  judgedUntil: number
}

/** What an opinion was formed from. It counts only for as long as this stays the same. */
export function basisOf(issue: JudgedText, { version }: { version: number }, model: Judge): string {
  return hashOf([ownTextHash(issue), version, model.url, model.name])
}

/** What the project's model has already said. Nothing here waits for it. */
export async function readModelOpinions(
  projectId: string,
  index: ProjectIndex,
  issue: JudgedText,
  until = Infinity,
): Promise<ModelOpinions> {
  const opinions: ModelOpinions = { parts: new Map(), pickedPassages: new Map(), judgedUntil: 0 }
  const model = issue.id && (await findJudge(projectId))
  if (!model) return opinions

  const rows = await db().modelOpinion.findMany({
    where: { issueId: issue.id, answeredAt: { not: null } },
    include: { entry: true },
  })
  for (const { entry, basis, fit, passageHash, answeredAt } of rows) {
    const at = answeredAt!.getTime()
    if (at > until || basis !== basisOf(issue, entry, model)) continue
    const { says, value } = PARTS[fitSchema.parse(fit)]
    opinions.parts.set(entry.id, { name: 'Language model', reason: `${model.name} ${says}`, value })
    opinions.judgedUntil = Math.max(opinions.judgedUntil, at)
    if (!passageHash) continue
    const passages = passagesFor(issue, quotableOf(index, toEntry(entry)))
    const picked = passages.find((text) => hashOf(text) === passageHash)
    if (picked) opinions.pickedPassages.set(entry.id, picked)
  }
  return opinions
}
