// A postmortem is told by its sections: what happened, why, and what was done about it.
import { oneLine } from '@/lib/core/wording'
import { findSections, plainWords, topicsNamed, type Section } from '@/lib/markdown/sections'
import type { FormatReader } from '../format'
import { splitFrontMatter } from '../reading/front-matter'
import { asMarkdown, DOCUMENT } from '../reading/markup'
import { nameOfFile, stemOf } from '../reading/paths'
import { readDocument } from './documents'
import type { Transcript } from './transcript'
import { said } from './turns'

/** The first that matches counts. */
const partOf = topicsNamed({
  causeAndFix: `root cause and*, root causes and*, cause and fix, cause and resolution, root cause resolution,
    root cause fix`,
  cause: `root cause*, cause, causes, what caused*, why it happened, why did*, why it failed, why it broke,
    technical cause, underlying cause, direct cause, rca, ursache*, grundursache, causa*, cause racine,
    причин*, 根本原因*, 原因*, 원인*, 근본 원인`,
  factors: `contributing*, trigger*, fault, five whys*, whys*, analysis, diagnosis`,
  setbacks: `what went wrong, what went badly, what went poorly, what could have gone better`,
  fix: `fix, fixes, fix applied, fixes applied, permanent fix*, long-term fix, resolution*, solution*,
    remediation*, corrective*, how we fixed*, how it was fixed, how it was resolved, what we did,
    what we changed, what fixed it, actions taken, lösung, behebung, solución, resolución, solução,
    resolução, correction, correctif, решение, 対応*, 恒久対応, 解決*, 解决*, 해결*`,
  relief: `mitigation*, recovery, immediate*, workaround, temporary fix, short-term fix`,
  prevention: `prevent*, action items, actions, follow-up*, followup*, next steps, recommendations,
    improvements, what we re doing*, what we are doing*, maßnahmen, acciones*, 再発防止*, 改进*`,
  summary: `summary*, executive summary, incident summary, issue summary, overview, what happened,
    tl dr, description, background, conclusion*, symptom*, problem, incident, zusammenfassung, resumen, resumo, résumé, 概要*`,
  course: `timeline*, incident timeline, impact*, customer impact, detection, severity, duration,
    zeitlicher ablauf, cronología, chronologie, タイムライン, 影響*`,
  other: `lessons*, what went well, where we got lucky, status, date, authors, references, appendix`,
})
export type PostmortemPart = NonNullable<ReturnType<typeof partOf>>

const CALLED_ONE =
  /\b(?:post ?mortems?|incidents?|outages?|rcas?|root cause analysis|post incident)\b|障害|ホストモーテム/
const GUIDE =
  /\b(?:templates?|runbooks?|playbooks?|how to|guide(?:lines?)?|process|checklist|skills?)$|^(?:templates?|runbooks?|playbooks?)\b/
const OTHER_DOCUMENT = /\.(?:pdf|docx?|odt|rtf)$/i

export const postmortems: FormatReader = {
  name: 'postmortems',
  label: 'Postmortems',
  description: 'Reports of incidents, as in `docs/postmortems/`. Their cause and fix go to Review.',
  isDocumentation: true,
  claim: () => new Map(),
  mayHold: (path) => DOCUMENT.test(path) && CALLED_ONE.test(plainWords(path)),
  placeLooseFile: (name, text, path = name) =>
    DOCUMENT.test(name) && readPostmortem(path, text) ? path : null,
  storeOf: (path) => path.split('/').slice(0, -1).join('/') || '.',

  whyUnread(path, text) {
    const [folder = '', name = ''] = path.split('/').slice(-2)
    if (!CALLED_ONE.test(plainWords(folder)) || !/\d/.test(name) || isGuide(path, '')) return null
    if (OTHER_DOCUMENT.test(name))
      return 'Postmortems are read from Markdown, reStructuredText and AsciiDoc only.'
    return text
      ? 'It is among postmortems, but lacks their sections, such as the cause or the timeline. To read it as notes, distil it by itself.'
      : null
  },

  read: (files, log) => ({
    conversations: files.flatMap((file) => {
      const transcript = log.file(file, (text) => readPostmortem(file.path, text))
      return transcript ? { ...transcript, place: { file: file.label, line: 1 } } : []
    }),
  }),
}

export function sectionsOfPostmortem(text: string): Section<PostmortemPart>[] {
  return findSections(text, partOf)
}

/** Null if the document is not the report of one incident. */
export function readPostmortem(path: string, source: string): Transcript | null {
  const turns = said('user', asMarkdown(path, source))
  const { yaml, body } = splitFrontMatter(turns[0]?.text ?? '')
  const sections = sectionsOfPostmortem(body)
  const heading = sections[0]?.topic && sections[0].level > 1 ? undefined : sections[0]?.title
  const title = oneLine(
    /^title: *["']?(.*?)["']?$/m.exec(yaml ?? '')?.[1] ?? heading ?? stemOf(path),
  )
  const has = (...parts: PostmortemPart[]): boolean =>
    sections.some(({ topic }) => topic && parts.includes(topic))

  const hasCause = has('cause', 'causeAndFix', 'factors', 'setbacks')
  const hasFix = has('fix', 'causeAndFix', 'relief', 'prevention')
  const isOne = CALLED_ONE.test(plainWords(`${path} ${title}`))
    ? hasCause || (has('course') && (hasFix || has('summary')))
    : hasCause && hasFix && sections.some((section) => /timeline/i.test(section.title))
  // A write-up of docs/solutions has a cause and a fix too.
  const isWriteUp = /^(?:problem_type|kind):/m.test(yaml ?? '')
  if (!isOne || isWriteUp || isGuide(path, title)) return null
  const asPlainText = (): Transcript => readDocument(nameOfFile(path), source)
  // Its actions get ticked off for weeks, and it stays the same report.
  const sourceId = `${stemOf(path)}: ${title}`
  return { format: 'postmortem', sourceId, title, turns, asPlainText }
}

/** It says what to do in an incident, or how to write one up. */
function isGuide(path: string, title: string): boolean {
  const names = [...path.split('/').slice(0, -1), stemOf(path)].map(plainWords)
  const isUnfilled = /\[[^[\]]*title[^[\]]*\]|\{.*\}|yyyy|^title\b/i.test(title.slice(0, 200))
  // A report has a date or a number, and may be about a template or a process.
  const own = /[1-9]/.test(stemOf(path)) ? names.slice(0, -1) : [...names, plainWords(title)]
  return isUnfilled || own.some((name) => GUIDE.test(name))
}
