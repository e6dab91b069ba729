import type { ColumnField } from '../questions'

const names = (...lines: string[]): string[] => lines.flatMap((line) => line.split(', '))

/**
 * The headers that trackers and people give each field, best first: English ones, and then those of
 * Jira and Redmine in other languages.
 */
export const HEADERS: Record<ColumnField, string[]> = {
  title: names(
    'summary, title, subject, issue title, name, task, titel, zusammenfassung, titre, résumé',
    'título, resumen, resumo, riepilogo, samenvatting, podsumowanie, thema, sujet, asunto, oggetto',
    'onderwerp, temat, тема, 要約, 題名, 概要, 主题, 요약, 제목, title 1',
  ),
  id: names(
    'issue key, work item key, key, identifier, iid, id, issue id, number, issue number, ticket id',
    'ticket, bug id, ref, no, #, Vorgangsschlüssel, clé de ticket, clave de incidencia',
    'chave da item, chave do item, klucz zgłoszenia',
  ),
  body: names(
    'description, body, details, notes, beschreibung, descripción, descrição, descrizione',
    'beschrijving, opis, описание, 説明, 描述, 설명, repro steps',
  ),
  status: names(
    'status, state, état, estado, statut, stato, situação, статус, ステータス, 状态, 상태',
  ),
  statusCategory: names(
    "status category, state category, state type, statuskategorie, catégorie d'état",
    'categoría de estado, categoria do status, categoria de status',
  ),
  type: names(
    'issue type, work item type, work type, type, kind, tracker, vorgangstyp, type de ticket',
    'tipo de incidencia, tipo de item, tipo, typ zgłoszenia, typ zagadnienia, трекер, トラッカー, 跟踪, 유형',
  ),
  resolution: names(
    'resolution, resolved reason, lösung, resolución, resolução, risoluzione, rozwiązanie',
  ),
  labels: names(
    'labels, label, tags, stichwörter, étiquettes, etiquetas, rótulos, categorias, etichette, метки',
  ),
  parent: names(
    'parent key, parent issue, parent, parent iid, parent id, parent task, chave pai',
    'übergeordnetes ticket, tâche parente, tarea padre, tarefa mãe, attività principale, hoofdissue',
    'zagadnienie nadrzędne, родительская задача, 親チケット, 父任务, 상위 일감',
  ),
  dependencies: names(
    'inward issue link (blocks), blocked by, depends on, dependencies',
    'lien du ticket entrant (blocks)',
  ),
  comments: names(
    'comment, comments, kommentar, commentaire, comentario, comentar, last notes',
    'letzte kommentare, dernières notes, últimas notas, ultime note',
  ),
  createdAt: names(
    'created, created at, created at (utc), created on, date created, created date, opened, date',
    'erstellt, création, creada, criado, angelegt, créé, creado, criado em, creato, aangemaakt op',
    'utworzono, data utworzenia, создано, 作成日, 创建于, 등록',
  ),
  updatedAt: names(
    'updated, updated at, updated at (utc), last updated, modified, changed date, aktualisiert',
    'mise à jour, actualizada, atualizado, atualizado(a), mis-à-jour, actualizado, alterado em',
    'aggiornato, laatst gewijzigd op, zaktualizowano, data modyfikacji, обновлено, 更新日, 更新于, 변경',
  ),
  closedAt: names(
    'resolved, completed, closed, closed at, closed at (utc), completed at, closed date, closed on',
    'resolved date, erledigt, résolu, resuelta, resolvido, geschlossen am, fermé, cerrada',
    'concluído, chiuso, gesloten, rozwiązane, data zamknięcia, закрыта, 終了日, 结束日期, 완료일',
  ),
}

/** Azure DevOps keeps a bug's text, and a part of a story's, outside the description. */
export const SECTION_HEADERS = names('repro steps, system info, acceptance criteria')
