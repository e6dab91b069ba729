import type { ReactNode } from 'react'
import { Callout } from '@/components/ui/callout'
import { cn } from '@/components/ui/cn'
import { ordinal } from '@/lib/core/wording'
import { explainShortfall } from '@/lib/model/chance-steps'
import { RANKERS } from '@/lib/model/project-settings'
import type { Inspection } from '@/lib/outputs/inspecting/inspect-hit'
import { matchedWords } from '@/lib/ranking/explanation'
import { formatScore } from './hit-labels'

const RANKER_NAMES = { default: 'Default', classic: 'Classic' }
const WORDS_SHOWN = 4

/** Where it ranked, and what kept it out. */
export function HitVerdict({ inspection }: { inspection: Inspection }): ReactNode {
  const { hit, ranks, ranker, isEligible, threshold } = inspection
  if (inspection.isIndexing) return <Callout>Cairn is still indexing, so this may change.</Callout>
  const listRank = ranks[ranker]
  const among = listRank?.among ? ` among the ${listRank.among}` : ''
  const place =
    listRank && `It ${isEligible ? 'ranks' : 'would rank'} ${ordinal(listRank.position)}${among}.`
  const note =
    hit.chance && listRank?.shortfall && listRank.shortfall === hit.note
      ? explainShortfall(hit.chance, threshold)
      : hit.note?.replace(/[.!?]?$/, '.')
  if (inspection.isLinked && !hit.isChosen)
    return (
      <Callout>
        <strong className="font-medium">Already linked.</strong> {note} The report names it only if
        you pin it.
      </Callout>
    )
  return (
    <Callout tone={hit.isChosen ? 'good' : 'warn'}>
      <strong className="font-medium">{hit.isChosen ? 'Included.' : 'Left out.'}</strong> {note}{' '}
      {place}
    </Callout>
  )
}

/** The classic rule beside the default one. Their scores are on different scales; their places compare. */
export function RankerComparison({ inspection }: { inspection: Inspection }): ReactNode {
  const { ranks, ranker: current } = inspection
  if (ranks.classic === undefined) return null
  return (
    <dl aria-label="Both rankers" className="grid grid-cols-2 gap-3">
      {RANKERS.map((ranker) => {
        const listRank = ranks[ranker]
        return (
          <div
            key={ranker}
            className={cn(
              'min-w-0 rounded-lg border px-3 py-2.5',
              ranker === current && 'bg-subtle',
            )}
          >
            <dt className="text-xs font-medium text-muted">{RANKER_NAMES[ranker]} ranker</dt>
            <dd className="mt-0.5">
              <span className="text-base font-semibold">
                {listRank ? ordinal(listRank.position) : 'No match'}
              </span>
              {listRank && (
                <>
                  <span className="text-muted">
                    , scoring {formatScore(listRank.explanation.score)}
                  </span>
                  <span className="block truncate text-xs text-muted">
                    {matchedWords(listRank.explanation).slice(0, WORDS_SHOWN).join(', ')}
                  </span>
                </>
              )}
            </dd>
          </div>
        )
      })}
    </dl>
  )
}
