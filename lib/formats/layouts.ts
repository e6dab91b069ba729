import type { FormatLayout } from './format'

/** A layout whose store is the first group of a pattern. */
function layout(name: string, label: string, pattern: RegExp): FormatLayout {
  return { name, label, storeOf: (path) => pattern.exec(path.replace(/\.gz$/i, ''))?.[1] ?? null }
}

export const LAYOUTS = {
  tiki: layout(
    'tiki',
    'Tiki',
    /^((?:.*\/)?\.tiki\/knowledge)\/(?:index\.json|entries\/[^/]+\.(?:json|md))$/i,
  ),
  conductor: layout(
    'conductor',
    'Conductor',
    /^((?:.*\/)?conductor)\/(?:knowledge\/(?:patterns\.md|errors\.json)|tracks\/[^/]+\/(?:metadata\.json|(?:spec|design|plan|retrospective)\.md))$/i,
  ),
  rashomon: layout('rashomon', 'Rashomon', /^((?:.*\/)?\.rashomon)\/prompt-knowledge\.ya?ml$/i),
  worklog: layout('worklog', 'Worklog', /^((?:.*\/)?\.worklog)\/worklog-data[^/]*\.jsonl$/i),
  entryLines: layout(
    'knowledge-jsonl',
    'JSON Lines entries',
    /^((?:.*\/)?(?:[^/]*[._-])?knowledge(?:[._ -][^/]*)?\.(?:jsonl|ndjson))$/i,
  ),
  issueLines: layout(
    'issues-jsonl',
    'JSON Lines issues',
    /^((?:.*\/)?(?:[^/]*[._-])?issues(?:[._ -][^/]*)?\.(?:jsonl|ndjson))$/i,
  ),
}

/** Folders that a store starts with. A path into a store is measured from above them. */
export const STORE_FOLDERS = new Set(['.tiki', 'conductor', '.worklog', '.claude', '.rashomon'])

const FOREIGN_FOLDERS = new Set(['node_modules', '.git', '.next', '.cairn', '.venv', '__MACOSX'])

/** Whether a file or folder is some tool's own, and never holds a team's knowledge. */
export function isForeign(name: string): boolean {
  return FOREIGN_FOLDERS.has(name) || name.startsWith('._')
}

/** Whether a file found in a folder or zip is worth reading. */
export function isImportable(path: string): boolean {
  if (path.split('/').some(isForeign)) return false
  return Object.values(LAYOUTS).some((format) => format.storeOf(path) !== null)
}

export function formatLabel(name: string): string {
  return Object.values(LAYOUTS).find((format) => format.name === name)?.label ?? name
}
