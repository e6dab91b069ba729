// SpecStory shows a tool as a summary, a few lines about its input, and blocks of code.
import { scanLines } from '@/lib/markdown/outline'
import type { Turn } from './transcript'
import { called, edited, returned } from './turns'

const TAG = /<\/?(?:tool-use|details|summary)\b[^<>]*>/g
const SHELL_TOOL = /^(?:bash|shell\w*|exec_command|run_\w*(?:cmd|command\w*)|run_in_terminal)$/i
const SHELL_LANGUAGE = /^(?:bash|sh|shell|zsh|powershell)$/
const FAILURE =
  /^(?:Exit [Cc]ode:?|Process exited with code|Command (?:failed|exited) with (?:exit )?code) -?[1-9]|^<tool_use_error>/m
const RUN_HEADER = /^(?:Chunk ID|Wall time):[^]{0,300}?^Output:$/m
const PATH =
  /(?:Edit file|Update|Add|Delete|[Pp]ath|File):\*{0,2} `?([^\s`*]+)|The file (\S+) has been|File created successfully at: (\S+)/

interface Code {
  language: string
  text: string
}

export function turnsOfTool(block: string): Turn[] {
  const { prose, codes } = partsOf(block)
  const tool =
    /data-tool-name="([^"]*)"|Tool use: \*\*([^*]+)\*\*/.exec(block)?.slice(1).join('') ?? ''
  const about = prose
    .replace(/Tool use: \*\*[^*]+\*\*(?: •)?|^\**(?:Input|Result|Error):\**$/gm, '')
    .trim()
  const isShell = block.includes('data-tool-type="shell"') || SHELL_TOOL.test(tool)
  const script = isShell && SHELL_LANGUAGE.test(codes[0]?.language ?? '') ? codes[0] : undefined
  const diffs = isShell ? [] : codes.filter(({ language }) => language === 'diff')
  const printed = joined(codes.filter((code) => code !== script && !diffs.includes(code)))
  const path = PATH.exec(`${about}\n${printed.slice(0, 1000)}`)
    ?.slice(1)
    .join('')

  const isEdit = diffs.length > 0 || (path && block.includes('data-tool-type="write"'))
  const action = isEdit
    ? edited(tool, path ?? '', joined(diffs).replaceAll('&#96;', '`'))
    : called(tool, (isShell && (script?.text ?? commandIn(about))) || about || tool)
  const isError = /^\*\*Error:?\*\*/m.test(prose) || FAILURE.test(printed.slice(0, 400))
  return [...action, ...returned(tool, printed.replace(RUN_HEADER, ''), isError)]
}

/** A description may quote code too, so a line that holds nothing else is the likeliest. */
function commandIn(about: string): string | undefined {
  return (/^(?:- command: )?`(.+)`$/m.exec(about) ?? /`([^`]+)`/.exec(about))?.[1]
}

function partsOf(block: string): { prose: string; codes: Code[] } {
  const prose: string[] = []
  const fences: string[][] = []
  let wasFenced = false
  for (const { text, isFenced } of scanLines(block.replace(TAG, '\n'))) {
    if (isFenced && !wasFenced) fences.push([])
    if (isFenced) fences.at(-1)!.push(text)
    else prose.push(text)
    wasFenced = isFenced
  }
  const codes = fences.map(([opening = '', ...lines]) => ({
    language: /\w*$/.exec(opening.trim().slice(0, 40))![0],
    text: lines.slice(0, -1).join('\n'),
  }))
  return { prose: prose.filter((line) => line.trim()).join('\n'), codes }
}

function joined(codes: Code[]): string {
  return codes.map(({ text }) => text).join('\n')
}
