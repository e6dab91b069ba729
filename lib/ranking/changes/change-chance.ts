import { sum } from '@/lib/core/lists'
import type { ChancePart } from '@/lib/model/chance'
import { partsOfChance, verdictOn } from '../chance/by-chance'
import { scoreByRatio, type Clue } from '../chance/clues'
import type { Query } from '../hit'
import type { Match, Verdict } from '../recipe'
import type { TextIndex } from '../text-index'
import type { LikeIssues } from './like-issues'
import { wordsInBothTitles, type TitleWord } from './like-titles'
import type { NamedChanges } from './named-changes'

/** A rule, and not fitted: a change has this share of its issue's odds, besides its own. */
const SHARE_OF_ITS_ISSUE = 0.5

/** A change may help by what it says, or by the issue that it names. */
export function byChanceOfChange(
  changes: TextIndex,
  query: Query,
  { title, linked, named }: { title: TitleWord[]; linked: LikeIssues; named: NamedChanges },
): (match: Match) => Verdict {
  const clues = [ownScore(linked), wordsInBothTitles(title)]
  return (match) => {
    const own = partsOfChance('changes', query, clues, match, named.chanceAt(match.slot))
    return verdictOn('changes', changes, query, match, [...own, ...byItsIssue(own, linked, match)])
  }
}

function byItsIssue(own: ChancePart[], linked: LikeIssues, { slot }: Match): ChancePart[] {
  const odds = SHARE_OF_ITS_ISSUE * linked.oddsAt(slot)
  if (odds === 0) return []
  const ownOdds = Math.exp(sum(own.map(({ value }) => value)))
  return [{ name: linked.name, reason: linked.reasonAt(slot), value: Math.log1p(odds / ownOdds) }]
}

function ownScore(linked: LikeIssues): Clue {
  return {
    name: 'Score of its own words',
    read(match) {
      const score = match.score - match.multiplier * linked.valueAt(match.slot)
      return scoreByRatio.read({ ...match, score })
    },
  }
}
