// Whether a decision holds, by what its record gives as the status.
import { plainWords } from '@/lib/markdown/sections'
import { dateIn } from './date-in'

export type Standing = 'holds' | 'retired' | 'undecided'

/** Without accents, since they are compared with plain words. A stem takes any ending. */
const WORDS: Record<Standing, string> = {
  retired: `super[sc]eded, deprecated, rejected, obsoleted?, withdrawn, replaced, retired, abandoned,
    declined, discarded, dropped, cancell?ed, reverted, reversed, revoked, rescinded, archived,
    outdated, inactive, historic(?:al)?, overruled, overturned, expired, denied, void, invalid(?:ated)?,
    no longer (?:in )?\\S+, not (?:accepted|adopted|approved|pursued), won t (?:do|fix|implement), wontfix,
    re+mplazad*, sustituid*, superad*, obsolet*, rechazad*, deprecad*, descartad*, retirad*,
    derogad*, remplacee?, rejetee?, refusee?, depreciee?, abandonnee?, caduc, caduque, annulee?,
    substituid*, rejeitad*, depreciad*, descontinuad*, revogad*, cancelad*, sostituit*, superat*,
    rifiutat*, respint*, deprecat[oa], ersetzt, abgelost, veraltet, uberholt, abgelehnt, verworfen,
    zuruckgezogen, vervangen, verouderd, afgewezen, vervallen, ersatt, erstattet, avvis*, foraldrad,
    korvattu, hylatty, zastapion*, odrzucon*, przestarzal*, wycofan*, nahrazen*, zamitnut*,
    reddedildi, заменен*, замещен*, устарел*, отклонен*, отменен*, замінен*, відхилен*, застаріл*,
    廃止*, 却下*, 非推奨*, 破棄*, 棄却*, 不採用*, 置換*, 置き換え済*, 已?废弃*, 已?弃用*, 已?拒绝*,
    已?被\\S*(?:取代|替代), 被, 已被, 已取代, 已替代, 已过时, 已?廢棄*, 已?棄用*, 폐기*, 대체*, 거부*, 기각*`,
  undecided: `proposed, proposal, draft, on hold, pending, open, deferred, postponed, undecided, wip,
    rfc, tbd, provisional, tentative, idea, submitted, review, (?:work )?in progress, awaiting, (?:in|under|for) (?:\\S+ )?(?:review|discussion|consideration),
    not yet \\S+, propuest*, borrador, pendiente, proposee?, brouillon, en (?:cours|discussion|attente),
    propost*, rascunho, bozza, vorgeschlagen, vorschlag, entwurf, offen, ausstehend, voorgesteld,
    foreslagen, utkast, ehdotettu, (?:za)?proponowan*, предложен*, черновик, 提案*, 検討中, 下書き,
    保留*, ドラフト, 提议*, 草案, 草稿, 제안*, 초안`,
  holds: `accepted, approved, adopted, active, implemented, decided, agreed, ratified, final(?:i[sz]ed)?,
    done, resolved, completed?, valid, current, confirmed, amended, reinstated, in (?:effect|force|use),
    aceptad*, aprobad*, adoptad*, vigente, implementad*, activ[oa], acceptee?, approuvee?, adoptee?,
    validee?, en vigueur, aceit*, aprovad*, adotad*, ativ[oa], accettat*, approvat*, akzeptiert,
    angenommen, beschlossen, entschieden, genehmigt, umgesetzt, gultig, aktiv, geaccepteerd,
    aanvaard, goedgekeurd, accepterad, godkand, beslutad, akseptert, godkjent, godkendt, hyvaksytty,
    zaakceptowan*, przyjet*, prijat*, schvalen*, kabul edildi, принят*, утвержден*, приинят*, 承認*,
    採用*, 採択*, 受理*, 受諾*, 決定*, 確定*, 已?接受*, 已?采纳*, 已?批准*, 已?通过*, 已?採納*, 승인*, 채택*, 수락*`,
}
const OPENINGS = (Object.keys(WORDS) as Standing[]).map((standing) => {
  const words = WORDS[standing].normalize('NFKD').replace(/\p{M}/gu, '').split(/,\s*/)
  const choices = words.map((word) => word.replace(/(?<=\p{L})\*$/u, '\\S*'))
  return { standing, pattern: new RegExp(`^(?:${choices.join('|')})(?: |$)`, 'u') }
})

const FILLER =
  /^(?:(?:this|the|it|adr|decision|record|document|status|is|was|has|been|now|since|currently|later|then|fully|partly|partially|parcialmente|partiellement|teilweise|mostly|warning|note|important|caution) )+/
const PARTLY =
  /\b(?:part(?:ly|ially)|in parts?|partiellement|parcialmente|parzialmente|teilweise)\b|частично|一部|部分/
/** In the remark after "Superseded by 9". */
const LIMITED = /^(?:only|except|sections?|parts?|partial)\b|\b(?:only|sections?)$/
/** What may follow a status, as against a sentence that opens with the same word. */
const AFTER_A_STATUS =
  /^(?:$|(?:by|on|in|as|at|since|with|see|due|because|por|par|pel[oa]|da|durch|door|am|le|el|em)\b)/
const NOTHING = /^(?:by )?(?:n a|none|nothing|no|nil|null|tbd)$|^by$/
const BETWEEN_CLAUSES = /[,;|(→⇒—–、（]|[-=]>|\.\s| [-/] |\b(?:but|and|then)\b/
const MAX_LENGTH = 2000

interface Verdict {
  standing: Standing
  line: number
  date: Date | null
  isBold: boolean
}

/** Null if it cannot be told. Of a history, the latest step counts. */
export function standingOf(status: string): Standing | null {
  const text = inForce(status)
  const verdicts = verdictsIn(text)
  const [first, last] = [verdicts[0], verdicts.at(-1)]
  if (!first || !last)
    return /^(?:super[sc]edes|amends|extends)\b/.test(plainWords(text)) ? 'holds' : null
  if (verdicts.every(({ standing }) => standing === first.standing)) return first.standing
  if (verdicts.every(({ date }) => date))
    return verdicts.reduce((a, b) => (b.date! >= a.date! ? b : a)).standing
  if (isChoice(text, verdicts)) {
    const chosen = verdicts.filter(({ isBold }) => isBold)
    return chosen.length === 1 ? chosen[0]!.standing : null
  }
  if (last.standing === 'retired' || /[→⇒]|[-=]>/.test(text)) return last.standing
  // "Superseded (accepted in 2021)" looks back. On a line of its own, it may as well be news.
  if (first.standing === 'retired') return first.line === last.line ? 'retired' : null
  if (verdicts.some(({ standing }) => standing === 'retired')) return null
  return first.line === last.line ? first.standing : last.standing
}

/** Whether it still lists a template's choices. */
export function listsChoices(status: string): boolean {
  const text = inForce(status)
  return isChoice(text, verdictsIn(text)) && standingOf(status) === null
}

/** The standing that some words state and do no more than state, as a folder's name or a banner may. */
export function standingStatedBy(text: string): Standing | null {
  const [clause = ''] = inForce(text).split(BETWEEN_CLAUSES)
  const found = openingOf(clause)
  return found?.isBare && !PARTLY.test(plainWords(text)) ? found.standing : null
}

/** Without what is struck out, unticked, or another record's title. A badge gives its address's words. */
function inForce(status: string): string {
  return status
    .slice(0, MAX_LENGTH)
    .replace(/~~.*?~~|<(s|del)>.*?<\/\1>|\[ \][^[\n]*/g, '')
    .replace(/\[x\]|\[!\w+\]|(?<!\S):[a-z_]+:(?!\S)|<\/?[a-z]+(?: [^<>]*)?>/gi, ' ')
    .replace(/\[?!\[([^[\]]*)\]\(([^()]*)\)(?:\]\([^()]*\))?/g, (_, alt: string, url: string) =>
      [url, alt]
        .flatMap((words) => words.split(/[^\p{L}]+/u).find(openingOf) ?? [])
        .slice(0, 1)
        .join(),
    )
    .replace(/\[([^[\]]*)\]\([^()]*\)/g, (_, title: string) =>
      /^\P{L}*super|^[^\d,]*$/iu.test(title) && openingOf(title)?.isBare ? title : 'another record',
    )
}

function verdictsIn(text: string): Verdict[] {
  const verdicts: Verdict[] = []
  for (const [line, words] of text.split('\n').entries()) {
    const clauses = words.split(BETWEEN_CLAUSES)
    const isOneStep = clauses.filter(openingOf).length === 1
    for (const [at, clause] of clauses.entries()) {
      const found = openingOf(clause)
      const isOpening = verdicts.length === 0 && !clauses.slice(0, at).some(plainWords)
      if (!found || !(found.isBare || isOpening)) continue
      const remark = openingOf(clauses[at + 1] ?? '') ? '' : (clauses[at + 1] ?? '')
      const isInPart =
        PARTLY.test(plainWords(`${clause.split(':')[0]} ${remark}`)) ||
        (/\d/.test(clause) && LIMITED.test(plainWords(remark)))
      verdicts.push({
        standing: found.standing === 'retired' && isInPart ? 'holds' : found.standing,
        line,
        date: dateIn(isOneStep ? words : `${clause} ${remark}`),
        isBold: clause.includes('**'),
      })
    }
  }
  return verdicts
}

function openingOf(clause: string): { standing: Standing; isBare: boolean } | undefined {
  const [head = '', ...rest] = clause.split(/[:：]/)
  // "Deprecated: it got too slow", but also "2024-05-01: deprecated".
  const label = plainWords(head).replace(FILLER, '')
  const isLabel = label !== '' && !/(?: by|^status|^warning|^note)$/.test(label)
  const words = isLabel ? label : plainWords(clause).replace(FILLER, '')
  for (const { standing, pattern } of OPENINGS) {
    const word = pattern.exec(words)?.[0]
    if (word === undefined) continue
    const after = words.slice(word.length)
    const isUnfilled = NOTHING.test(after) && !/\d/.test(clause)
    if (isUnfilled || (rest.length > 0 && /^(?:no|false|n a)$/.test(plainWords(rest.join()))))
      return undefined
    return { standing, isBare: AFTER_A_STATUS.test(after) }
  }
  return undefined
}

/** Several statuses side by side, with nothing to show that one followed another. */
function isChoice(text: string, verdicts: Verdict[]): boolean {
  const count = (standing: Standing): number =>
    verdicts.filter((verdict) => verdict.standing === standing).length
  if (count('holds') === 0 || /[→⇒]|[-=]>/.test(text)) return false
  const isOneLine = verdicts.every(({ line }) => line === verdicts[0]!.line)
  const isSideBySide =
    isOneLine && (/[|/]| or /.test(text) || (count('retired') > 0 && !/\d/.test(text)))
  return count('undecided') > 0 && (isSideBySide || count('retired') > 1)
}
