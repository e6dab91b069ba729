import { DAY_MS } from '@/lib/core/time'
import { counted } from '@/lib/core/wording'
import type { Candidate, Query } from '../hit'
import type { Factor } from '../recipe'
import type { TextIndex } from '../text-index'

type Dated = Candidate & Pick<Query, 'createdAt'>

const MONTHS_TABLED = 120

export function closenessInTime<Item extends Dated>(
  { dates }: TextIndex,
  query: Query,
  exponent: number,
  verb: 'opened' | 'made',
): Factor<Item> {
  const decay = (months: number): number => (1 + months) ** -exponent
  const byMonth = Float64Array.from({ length: MONTHS_TABLED + 1 }, (_, months) => decay(months))
  const daysApart = (item: Dated): number =>
    Math.round(Math.abs(query.createdAt - item.createdAt) / DAY_MS)
  return {
    name: 'Distance in time',
    ceiling: 1,
    shareAt(slot) {
      const months = Math.floor(Math.abs(query.createdAt - dates[slot]!) / (30 * DAY_MS))
      return byMonth[Math.min(months, MONTHS_TABLED)]!
    },
    multiplier: (item) => decay(daysApart(item) / 30),
    reason: (item) => `${verb} ${counted(daysApart(item), 'day')} apart`,
  }
}
