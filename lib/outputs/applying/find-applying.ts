import type { Access } from '@/lib/access/authorize'
import { AppError } from '@/lib/core/app-error'
import { groupBy, sum } from '@/lib/core/lists'
import type { Applies } from '@/lib/model/applies'
import { strictnessOf } from '@/lib/model/project-settings'
import { withEntries } from '@/lib/outputs/building/load-hits'
import type { OutputContext } from '@/lib/outputs/building/output'
import { withQuotes } from '@/lib/outputs/building/quoted-entries'
import { isChosen, withoutScore } from '@/lib/outputs/building/select-hits'
import { draftSubject } from '@/lib/outputs/building/subject'
import { quoteAsText } from '@/lib/ranking/quoting/quote'
import { openEntriesAlone, openIndex } from '@/lib/search/open-index'
import type { AppliesRequest } from './applies-schemas'
import { byAnchors } from './by-anchors'
import { byRules } from './by-rules'
import { byText, textOf } from './by-text'
import { findOutdated } from './find-outdated'
import type { Ground } from './ground'
import { openWork } from './open-work'
import { LENGTHS, withinBudget, type ItemAt } from './within-budget'

/** As many as a brief has. */
const MOST_ENTRIES = 6
/** What each further ground adds to an entry's best. */
const AGREEMENT = 0.1

/**
 * What applies to some files or a change, and what the change would outdate. It stores nothing, and
 * asks no model, since an agent waits for it at each edit. `folder` is the asker's, in the repository.
 */
export async function findApplying(
  access: Access,
  request: AppliesRequest,
  folder?: string,
): Promise<Applies> {
  if (request.diff === undefined && !request.paths?.length)
    throw new AppError('invalid', 'Give some paths, or a diff.')
  const { project } = access
  const { settings } = project
  const work = await openWork(project, request, folder)
  if (work.files.length === 0) return { entries: [], outdated: [] }
  const subject = { ...draftSubject(''), ...textOf(work), strictness: strictnessOf(settings) }
  const { index } = await (subject.body ? openIndex : openEntriesAlone)(access)
  const context: OutputContext = {
    subject,
    index,
    files: index.files,
    settings,
    ranker: 'default',
    libraryUrl: null,
  }
  const cited = await byAnchors(work, index)
  const alike = byText(context, new Set(cited.map(({ entryId }) => entryId)))
  const isAlike = ({ entryId }: Ground): boolean => alike.some((one) => one.entryId === entryId)
  const grounds = [
    ...cited.filter((ground) => !ground.needsText || isAlike(ground)),
    ...(await byRules(project.id, work, index)),
    ...alike,
  ]
  const items = await itemsFor(context, strongestFirst(context, grounds))
  return withinBudget(items, await findOutdated(work), request.maxTokens ?? settings.briefTokens)
}

/** One for each entry. */
function strongestFirst({ index }: OutputContext, grounds: Ground[]): Ground[] {
  const keyOf = ({ entryId }: Ground): string => index.entries.get(entryId)?.key ?? ''
  const byStrength = (a: Ground, b: Ground): number =>
    b.strength - a.strength || keyOf(a).localeCompare(keyOf(b), 'en', { numeric: true })
  const byEntry = groupBy(grounds.toSorted(byStrength), ({ entryId }) => entryId)
  return Array.from(byEntry.values(), ([best, ...others]) => ({
    ...best!,
    strength: best!.strength + AGREEMENT * sum(others.slice(0, 2).map(({ strength }) => strength)),
  })).sort(byStrength)
}

async function itemsFor(context: OutputContext, grounds: Ground[]): Promise<ItemAt[]> {
  const items: ItemAt[] = []
  for (const { entryId, reason, names } of grounds) {
    const item = context.index.entries.get(entryId)
    const [found] = item
      ? await withEntries([{ hit: withoutScore(item), leftOutBecause: null }])
      : []
    if (!found) continue
    const { key: id, title } = found.entry
    // With only a file to go by, the advice is that for the entry's own subject.
    const subject = { ...context.subject, title: [title, ...names].join(' ') }
    const itemAt: ItemAt = (length) =>
      withQuotes({ ...context, subject }, [found], length)
        .filter(isChosen)
        .map(({ quote }) => ({ id, title, guidance: quoteAsText(quote), reason }))
    if (itemAt(LENGTHS[0]!).length > 0) items.push(itemAt)
    if (items.length === MOST_ENTRIES) break
  }
  return items
}
