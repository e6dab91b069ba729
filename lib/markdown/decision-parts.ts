import { topicsNamed } from './sections'

/** Which part of a decision record a heading or a label names, in the languages that teams use. */
export const decisionPartOf = topicsNamed({
  status: `status, state, decision status, adr status, current status, status history, statut, état,
    estado, estatus, situação, stato, zustand, tila, stav, stan, stare, durum, állapot, estat, trạng thái,
    статус, состояние, стан, ステータス, 状態, 状态, 狀態, 상태`,
  date: `date, decision date, date of decision, date decided, decided, decided on, date accepted,
    created, created at, created on, date created, datum, fecha, data, dato, päivämäärä, tarih,
    ngày, дата, 日付, 決定日, 作成日, 日期, 날짜, 일자, 작성일`,
  tags: `tags, keywords, labels, etiquetas, étiquettes, mots-clés, schlagworte, schlagwörter,
    palavras-chave, tagi, теги, タグ, 标签, 標籤, 태그`,
  successor: `superseded by, superceded by, replaced by, obsoleted by, deprecated by, remplacé par,
    remplacée par, reemplazado por, reemplazada por, substituído por, ersetzt durch, abgelöst durch`,
  metadata: `metadata, meta, header, details, information, document control, metadaten, metadatos,
    métadonnées, metadados`,
  context: `context*, kontext*, contesto*, kontekst*, konteksti, background*, problem*, problème*,
    hintergrund, ausgangslage, bakgrund, bakgrunn, baggrund, achtergrond, tausta, bağlam, bối cảnh,
    контекст*, コンテキスト*, コンテクスト, 文脈, 背景*, 上下文, 맥락, 배경, 컨텍스트`,
  decision: `decision, decisions, decision outcome, decision made, decision and*, final decision,
    proposed decision, chosen option, decisión tomada, decisiones, resultado de la decisión,
    résultat de la décision, décision prise, decisão, decisão tomada, resultado da decisão,
    decisione, decisió, entscheidung, entscheidungen, entscheidungsergebnis,
    ergebnis der entscheidung, beschluss, besluit, beslissing, beslut, beslutning, päätös, decyzja,
    rozhodnutí, karar, döntés, quyết định, решение, принятое решение, рішення, 決定, 決定事項,
    決定内容, 意思決定, 决策, 决定, 決策, 결정, 결정 사항`,
})
