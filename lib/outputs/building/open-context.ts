import type { Access } from '@/lib/access/authorize'
import { readEnv } from '@/lib/core/env'
import type { Project } from '@/lib/model/project'
import { strictnessOf, type Ranker } from '@/lib/model/project-settings'
import { gatherOpinions } from '@/lib/outputs/opinions/gather-opinions'
import { findMeaning } from '@/lib/search/find-meaning'
import type { MeaningState } from '@/lib/search/meaning-state'
import { openIndex, SCREEN_PATIENCE_MS } from '@/lib/search/open-index'
import type { OutputContext, Subject } from './output'

/** Long enough for a loaded model to read an edit; and, off screen, to load one first. */
const MEANING_PATIENCE_MS = { screen: 300, other: 8000 }

export interface Readiness {
  isIndexing: boolean
  meaning: MeaningState
}

/**
 * Everything that an output is made from. A screen takes what is ready, and says what is not.
 * It may store missing vectors, which are only a cache.
 */
export async function openContext(
  access: Access,
  subject: Subject,
  options: {
    ranker?: Ranker
    isForScreen?: boolean
    isByWordsAlone?: boolean
    judgedUntil?: number
  } = {},
): Promise<{ context: OutputContext; readiness: Readiness }> {
  const { settings } = access.project
  const { ranker = settings.ranker, isForScreen, isByWordsAlone } = options
  const { index, isIndexing } = await openIndex(
    access,
    isForScreen ? SCREEN_PATIENCE_MS : undefined,
  )
  const isWanted = !isIndexing && (isForScreen || ranker === 'default')
  const patienceMs = isWanted ? MEANING_PATIENCE_MS[isForScreen ? 'screen' : 'other'] : 0
  const { meaning, state } = isByWordsAlone
    ? { state: { status: 'off' as const } }
    : await findMeaning(access, index, subject, patienceMs)
  const query = { ...subject, meaning, strictness: strictnessOf(settings) }
  return {
    context: {
      subject: { ...query, ...(await gatherOpinions(access.project.id, index, query, options)) },
      index,
      files: index.files,
      settings,
      ranker,
      libraryUrl: libraryUrlOf(access.project),
    },
    readiness: { isIndexing, meaning: state },
  }
}

/** The address in a request will not do, since a published link has to work for everyone. */
export function libraryUrlOf({ key }: Project): string | null {
  const { publicUrl } = readEnv()
  return publicUrl ? `${publicUrl}/projects/${key}/library` : null
}
