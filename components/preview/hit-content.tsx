import { useQuery } from '@tanstack/react-query'
import type { ReactNode } from 'react'
import { queries } from '@/components/data/queries'
import { useProject } from '@/components/project/project-context'
import { HitAnswers, type Occasion } from '@/components/trust/hit-answers'
import { Callout } from '@/components/ui/callout'
import { Disclosure } from '@/components/ui/disclosure'
import { shownKey } from '@/lib/outputs/building/adjustments'
import type { Inspection } from '@/lib/outputs/inspecting/inspect-hit'
import { ChanceBreakdown } from './chance-breakdown'
import { HitAdvice } from './hit-advice'
import { formatScore } from './hit-labels'
import { HitVerdict, RankerComparison } from './hit-verdict'
import { MatchedTexts } from './matched-texts'
import { MeaningNotice } from './meaning-notice'
import { ScoreBreakdown } from './score-breakdown'

/** What a hit says and what the reader makes of it, and only then why it was found. */
export function HitContent({
  inspection,
  occasion,
}: {
  inspection: Inspection
  occasion: Occasion
}): ReactNode {
  const { key: project } = useProject()
  const { hit, ranker, threshold, texts } = inspection
  const { data: details, error } = useQuery(queries.hit(project, { type: hit.type, key: hit.key }))
  return (
    <>
      {error && <Callout tone="bad">{error.message}</Callout>}
      <HitAdvice hit={hit} details={details} />
      <HitAnswers
        inspection={inspection}
        occasion={occasion}
        entry={details?.type === 'entry' ? details : undefined}
      />
      <HitVerdict inspection={inspection} />
      {hit.chance && <ChanceBreakdown chance={hit.chance} threshold={threshold} />}
      <Disclosure label={`Its score of ${formatScore(hit.explanation.score)}`} isOpen={!hit.chance}>
        <ScoreBreakdown
          explanation={hit.explanation}
          threshold={ranker === 'default' && hit.type === 'file' ? threshold : null}
        />
        <RankerComparison inspection={inspection} />
      </Disclosure>
      <MatchedTexts
        texts={texts}
        names={{ subject: 'issue' in occasion ? occasion.issue : 'Your text', hit: shownKey(hit) }}
      />
      {ranker === 'default' && inspection.meaning.status !== 'on' && (
        <MeaningNotice state={inspection.meaning} />
      )}
    </>
  )
}
