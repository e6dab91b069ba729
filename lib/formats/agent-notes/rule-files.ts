// Where each tool keeps its rules, and which files of the repository they are for.
import { LIMITS } from '@/lib/core/limits'
import { unique } from '@/lib/core/lists'
import { splitGlobs } from '@/lib/model/globs'
import { byPattern } from '../reading/paths'

const PLACES = [
  /(?:\.(?:claude|codex|gemini|github)\/)?(?:AGENTS|CLAUDE|GEMINI)\.md/,
  /\.(?:claude|cursor)\/rules\/.+\.mdc?/,
  /\.cursorrules/,
  /\.github\/copilot-instructions\.md/,
  /\.github\/instructions\/.+\.instructions\.md/,
]
const RULE_FILE = new RegExp(`^(?:(.*?)/)??(?:${PLACES.map((at) => at.source).join('|')})$`, 'i')

/** A page of a manual, as its folder and its small letters show. */
const PAGE_ABOUT_AGENTS =
  /(?:^|\/)(?:docs?|documentation|wiki)\/(?:.*\/)?(?:agents|claude|gemini)\.md$/
const ABOUT_THE_RULES = /\/README\.md$/i
/** Claude Code's, Cursor's and Copilot's names for the globs, with any lines that go on from them. */
const GLOBS = /^(?:paths|globs|applyTo):(.*(?:\n[ \t\]-].*)*)/im
const EVERY_FILE = /^(?:\*\*\/?)?\*?(?:\.\*)?$/

/** A store is the folder that its rules govern. */
export const claimRuleFiles = byPattern(
  RULE_FILE,
  (path) => PAGE_ABOUT_AGENTS.test(path) || ABOUT_THE_RULES.test(path),
)

export function placeRuleFile(name: string): string | null {
  if (/^(?:AGENTS|CLAUDE)\b.*\.md$/i.test(name)) return 'AGENTS.md'
  if (/^GEMINI\.md$|\.cursorrules$/i.test(name)) return name
  if (/\.mdc$/i.test(name)) return `.cursor/rules/${name}`
  if (/^copilot-instructions\.md$/i.test(name)) return `.github/${name}`
  return /\.instructions\.md$/i.test(name) ? `.github/instructions/${name}` : null
}

export interface Scope {
  /** Globs from the repository's root. There are none for rules that hold everywhere. */
  files: string[]
  /** When to use a file that its tool only reads on demand. */
  occasion: string
}

export function scopeOf(folder: string, frontMatter: string): Scope {
  const isOnDemand = /^alwaysApply: *false/m.test(frontMatter) && globsIn(frontMatter).length === 0
  const description = /^description: *["']?(\p{L}.*?)["']?$/mu.exec(frontMatter)?.[1] ?? ''
  return { files: filesOf(folder, frontMatter), occasion: isOnDemand ? description : '' }
}

/** A skill that was installed from elsewhere may bring an AGENTS.md, which is not the team's. */
export function isOfSkill(path: string): boolean {
  return /(?:^|\/)\.[\w-]+\/skills\//.test(path)
}

/** A file in a folder of rules is about one thing. */
export function hasSubject(path: string): boolean {
  return /\.(?:(?:claude|cursor)\/rules|github\/instructions)\//i.test(path)
}

function filesOf(folder: string, frontMatter: string): string[] {
  const stated = globsIn(frontMatter)
  const globs = stated.some((glob) => EVERY_FILE.test(glob))
    ? ['**', ...stated.filter((glob) => glob.startsWith('!'))]
    : stated
  if (globs.length === 0 || globs.join() === '**') return folder === '.' ? [] : [`${folder}/**`]
  return unique(globs.map((glob) => inFolder(folder, glob))).slice(0, LIMITS.listItems)
}

/** Not as YAML: Cursor writes `globs: *.ts,*.tsx`, which YAML refuses. */
function globsIn(frontMatter: string): string[] {
  return (GLOBS.exec(frontMatter)?.[1] ?? '')
    .split('\n')
    .map((line) => line.replace(/(?:^|\s)#.*/, '').trim())
    .join('\n')
    .trim()
    .replace(/^\[([^]*)\]$|^[>|][-+]?$/m, '$1')
    .split('\n')
    .flatMap((line) => splitGlobs(line.replace(/^- /, '').replace(/["'`]/g, '')))
    .filter((glob) => glob !== 'null' && glob !== '~' && glob.length <= LIMITS.tagLength)
}

function inFolder(folder: string, glob: string): string {
  if (glob.startsWith('!')) return `!${inFolder(folder, glob.replace(/^!+/, ''))}`
  const path = glob.replace(/^\.?\//, '')
  if (folder === '.') return glob
  if (path.startsWith(`${folder}/`)) return path
  return glob.includes('/') || glob === '**' ? `${folder}/${path}` : `${folder}/**/${path}`
}
