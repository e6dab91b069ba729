import { afterEach, expect, test, vi } from 'vitest'
import { embedBacklog } from '@/lib/search/embed-backlog'
import { stopEmbedders } from '@/lib/search/embeddings/current-embedder'
import { hasShared, sharedPath } from '@/lib/testing/files'
import { newProject } from '@/lib/testing/projects'
import { readHeldOutSets } from './labelled-sets'
import { MEASURES, scoreBriefs, shareOf, type Outcomes } from './score-briefs'

const model = process.env.CAIRN_TEST_MODEL

/** The aims, but for recall, which is held where it is. */
const FLOORS = {
  lexical: { precision: 0.75, recall: 0.3, quiet: 0.8, says: 0.6 },
  hybrid: { precision: 0.75, recall: 0.5, quiet: 0.8, says: 0.6 },
}

afterEach(() => {
  stopEmbedders()
  vi.unstubAllEnvs()
})

test.skipIf(!hasShared)(
  'briefs on real libraries keep their figures',
  { timeout: 300_000 },
  async () => {
    if (model) vi.stubEnv('CAIRN_EMBEDDINGS', model)
    const outcomes: Record<string, Outcomes[]> = { lexical: [], ...(model && { hybrid: [] }) }
    for (const { library, issues } of readHeldOutSets(sharedPath('briefs'))) {
      const access = await newProject(sharedPath(`samples/${library}`))
      await embedBacklog(access)
      for (const [mode, sets] of Object.entries(outcomes))
        sets.push(...(await scoreBriefs(access, issues, mode === 'lexical')))
    }

    for (const [mode, sets] of Object.entries(outcomes)) {
      for (const measure of MEASURES)
        expect
          .soft(shareOf(measure, sets), `${mode} ${measure}`)
          .toBeGreaterThanOrEqual(FLOORS[mode][measure])
    }
  },
)
