import type { EntryRecord, ProblemLog, SourceFile } from '../format'
import { checkedEntry } from '../reading/checks'
import { splitFrontMatter } from '../reading/front-matter'
import type { Format } from '../writer'
import { findRules } from './find-rules'
import { wordsOf } from './labels'
import { claimRuleFiles, hasSubject, isOfSkill, placeRuleFile, scopeOf } from './rule-files'
import { withEachRuleOnce } from './same-rules'
import { wordRule } from './word-rule'

/** A shorter file with no rules only points to another, which is worth no warning. */
const LENGTH_OF_A_POINTER = 1000

export const agentNotes: Format = {
  name: 'agent-notes',
  label: 'Agents’ rule files',
  description: 'AGENTS.md, CLAUDE.md, GEMINI.md, and Cursor’s and Copilot’s rules, for Review',
  isDocumentation: true,
  isAlwaysReviewed: true,
  claim: claimRuleFiles,
  placeLooseFile: placeRuleFile,
  withoutCopies: withEachRuleOnce,

  read(files, log, folder) {
    const read = files.flatMap((file) => {
      const entries = log.file(file, (text) => readRules(text, file, folder, log))
      return entries ? { path: file.path, entries } : []
    })
    return {
      entries: read.flatMap(({ entries }) => entries),
      pathsRead: read.map(({ path }) => path),
    }
  },
}

function readRules(text: string, file: SourceFile, folder: string, log: ProblemLog): EntryRecord[] {
  if (isOfSkill(file.path)) return []
  const { yaml, body } = splitFrontMatter(text)
  const blankLines = text.slice(0, text.length - body.length).replace(/[^\n]/g, '')
  const scope = scopeOf(folder, yaml ?? '')
  const rules = findRules(blankLines + body, hasSubject(file.path))
  if (rules.length === 0 && body.length > LENGTH_OF_A_POINTER && !file.isNamed)
    log.warn({ file: file.label, line: 1 }, 'No rule was found in it, so nothing is proposed.')

  return rules.flatMap((rule) => {
    const place = { file: file.label, line: rule.line }
    const negatedBy = rule.stance?.isOwn ? undefined : (rule.stance?.label ?? rule.listUnder)
    return log.record('entries', place, () =>
      checkedEntry({
        place,
        sourceId: null,
        content: wordRule(rule, scope),
        provenance: { source: file.path },
        createdAt: null,
        updatedAt: null,
        original: { rule: rule.text, ...(negatedBy && { negatedBy: wordsOf(negatedBy) }) },
      }),
    )
  })
}
