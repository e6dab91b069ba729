// Teams name their statuses as they like, so a file's other columns have to say which are closed.
import { groupBy } from '@/lib/core/lists'
import { DAY_MS } from '@/lib/core/time'
import { stateOf } from '@/lib/model/issue'
import type { IssueRecord } from '../format'

type State = 'open' | 'closed'

const wordsOf = (...lines: string[]): Set<string> =>
  new Set(lines.flatMap((line) => line.split(', ')).map(plain))

/** Trackers' own statuses and categories, for where a date misleads or there is none. */
const OPEN = wordsOf(
  'open, opened, new, to do, backlog, triage, unstarted, started, active, proposed, in progress',
  'indeterminate, in review, blocked, feedback, offen, neu, zu erledigen, aufgaben, in arbeit',
  'in bearbeitung, ouvert, nouveau, à faire, en cours, abierta, nueva, por hacer, en curso',
  'tareas por hacer, aberto, nova, a fazer, itens pendentes, em andamento, aperto, nuovo, da fare',
  'in corso, in elaborazione, nieuw, in uitvoering, nowy, w toku, новая, в работе, к выполнению',
  'do zrobienia, 新規, 進行中, 新建, 进行中, 신규, 진행',
)
const CLOSED = wordsOf(
  "removed, won't do, fertig, erledigt, geschlossen, gelöst, abgewiesen, terminé, terminé(e), fermé",
  'fermée, résolu, rejeté, listo, finalizada, hecho, cerrada, cerrado, resuelta, resuelto, rechazada',
  'concluído, itens concluídos, fechada, fechado, resolvida, resolvido, rejeitada, fatto, chiuso',
  'risolto, rifiutato, gereed, gesloten, opgelost, afgewezen, gotowe, zamknięty, rozwiązany, готово',
  'выполнено, закрыта, решена, отклонена, 完了, 終了, 解決, 却下, 完成, 已关闭, 已解决, 완료, 해결',
)
const REOPENED =
  /^(?:reopen|reactiv|wiedereroffnet|erneutgeoffnet|r(?:e)?ouvert|reabiert|reabert|riapert|heropend|переоткрыт)/
const UNRESOLVED =
  /^(?:unresolved|none|nichterledigt|ungelost|nonresolu|sinresolver|naoresolvid|nonrisolt|nierozwiazan|$)/

/** Null for a word that is not some tracker's own. */
export function stateNamedBy(word: string): State | null {
  const name = plain(word)
  if (OPEN.has(name) || REOPENED.test(name)) return 'open'
  return CLOSED.has(name) || stateOf(word) === 'closed' ? 'closed' : null
}

/**
 * Gives one file's issues their states. A reopened issue may keep its closing date, so the dates
 * are asked about a whole status: it is closed if most of its issues have one.
 */
export function withStates(
  issues: IssueRecord[],
  categoryOf: (issue: IssueRecord) => string = () => '',
): IssueRecord[] {
  const isResolved = ({ content }: IssueRecord): boolean =>
    !UNRESOLVED.test(plain(content.resolution))
  const hasDates = issues.some(({ closedAt }) => closedAt)
  const hasResolutions = issues.some((issue) => issue.closedAt && isResolved(issue))
  // Reopening clears Jira's resolution, even where the date stays.
  const hasEnded = (issue: IssueRecord): boolean =>
    hasDates
      ? Boolean(issue.closedAt) && (!hasResolutions || isResolved(issue) || wasClosedLast(issue))
      : isResolved(issue)

  const states = new Map<IssueRecord, State>()
  for (const [word, group] of groupBy(issues, (one) => categoryOf(one) || one.content.status)) {
    const named = stateNamedBy(word)
    const isMostlyEnded = group.filter(hasEnded).length * 2 > group.length
    for (const issue of group) {
      const isClosed = isMostlyEnded || wasClosedLast(issue)
      states.set(
        issue,
        named ?? (isClosed ? 'closed' : (stateNamedBy(issue.content.status) ?? 'open')),
      )
    }
  }
  return issues.map((issue) => {
    const byWord = stateOf(issue.content.status)
    const state = byWord === 'deleted' ? byWord : states.get(issue)!
    const closedAt = state === 'open' ? null : issue.closedAt
    return { ...issue, closedAt, ...(state !== byWord && { state }) }
  })
}

/** Nothing has happened to it since it was closed. A day with no time cannot show that. */
function wasClosedLast({ closedAt, updatedAt }: IssueRecord): boolean {
  return Boolean(closedAt && updatedAt && closedAt >= updatedAt && Number(closedAt) % DAY_MS !== 0)
}

function plain(word: string): string {
  return word.normalize('NFKD').toLowerCase().replace(/\P{L}/gu, '')
}
