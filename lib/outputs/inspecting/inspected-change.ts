import type { Access } from '@/lib/access/authorize'
import { AppError } from '@/lib/core/app-error'
import { isEarlierChange } from '@/lib/outputs/building/brief-selection'
import { isOwnChangeIn } from '@/lib/outputs/building/choose-ranking'
import { withChanges } from '@/lib/outputs/building/described-changes'
import type { OutputContext } from '@/lib/outputs/building/output'
import type { InspectionRequest } from '@/lib/outputs/building/report-schemas'
import { requireChange } from '@/lib/outputs/building/require-change'
import { withoutScore } from '@/lib/outputs/building/select-hits'
import type { InspectedItem } from './inspected-item'
import { changeRank } from './list-rank'

export async function findInspectedChange(
  { project }: Access,
  asked: OutputContext,
  { key, kind }: InspectionRequest,
): Promise<InspectedItem> {
  const { index, subject, ranker, settings } = asked
  const { id, commit, title, body } = await requireChange(project.id, key)
  const indexed = index.history.changes.get(id)
  const [row] = indexed
    ? await withChanges(asked, [{ hit: withoutScore(indexed), leftOutBecause: null }])
    : []
  if (!indexed || !row)
    throw new AppError('unavailable', 'Cairn is still indexing this change. Try again in a moment.')

  const bars = {
    'This output lists only entries': kind === 'prior-art' || kind === 'check',
    'The classic ranker lists no changes': ranker === 'classic',
    'It names this issue, so it is listed on the issue’s page': isOwnChangeIn(asked)(indexed),
    'The project’s settings keep changes out of reports':
      kind === 'related' && settings.reportChanges === 0,
    'A brief lists only work that was merged earlier':
      kind === 'brief' && !isEarlierChange(indexed, subject),
  }
  return {
    id: commit,
    key: commit,
    text: { title, body: `${body}\n${indexed.paths.join(', ')}` },
    row: { change: row.change },
    barredBecause: Object.entries(bars).find(([, applies]) => applies)?.[0] ?? null,
    rankIn: (context) => changeRank(context, kind, id),
  }
}
