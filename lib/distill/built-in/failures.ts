// What the tools' turns show: a command that fails, the edits after it, and the same command passing.
import type { Turn } from '@/lib/formats/conversations/transcript'
import { shareFoundIn, subjectTerms } from '../subject-terms'
import { errorInOutput } from './error-lines'

export interface Failure {
  command: string
  error: string
  /** The turns of its first and its last failing call, and of the call that then passed. */
  turn: number
  lastTurn: number
  passedIn?: number
}

type FailingCall = Pick<Failure, 'turn' | 'error'>

/** More tries than this are groping. */
const MAX_CALLS = 8
const EDITED_FILE = /^(?:\+\+\+|\*\*\* Update File:) (.+)/gm
const EDIT = /^(?:--- .+\n\+\+\+ |\*\*\* Begin Patch)/
/** A tool that takes named arguments fails for how it was called, which says nothing of the project. */
const NAMED_ARGUMENTS = /^\w+: /
/** The call was refused, and never ran. */
const REFUSED = /^(?:The user doesn't want|<tool_use_error>|Permission (?:to|for) )/

export function isEdit({ role, text }: Turn): boolean {
  return role === 'action' && EDIT.test(text)
}

export function failuresOf(turns: Turn[]): Failure[] {
  const failures: Failure[] = []
  const open = new Map<string, Failure>()
  const calls = new Map<Failure, FailingCall[]>()
  let previous = 0
  for (const { turn, output } of callsOf(turns)) {
    const { text } = turns[turn - 1]!
    const isCommand = !EDIT.test(text) && !NAMED_ARGUMENTS.test(text)
    const command = commandIn(text)
    const key = keyOf(command)
    const known = open.get(key)
    if (!isCommand || REFUSED.test(output?.text ?? '')) {
      // Only what it may have changed counts.
    } else if (output?.isError && known) {
      known.lastTurn = turn
      calls.get(known)!.push({ turn, error: errorInOutput(output.text) })
    } else if (output?.isError) {
      failures.push({ command, error: errorInOutput(output.text), turn, lastTurn: turn })
      open.set(key, failures.at(-1)!)
      calls.set(failures.at(-1)!, [{ turn, error: failures.at(-1)!.error }])
    } else if (known) {
      // Passing with nothing changed is luck.
      if (previous > known.lastTurn || command !== known.command) known.passedIn = turn
      open.delete(key)
    }
    previous = turn
  }
  return failures
    .flatMap((failure) => faultsWithin(failure, calls.get(failure)!, turns))
    .sort((a, b) => a.turn - b.turn)
}

/**
 * A command may get past one error and stop at the next. That is two faults, if it passes in the end
 * and what was edited for the first is left alone. Otherwise the first edit may have been wrong.
 */
function faultsWithin(failure: Failure, calls: FailingCall[], turns: Turn[]): Failure[] {
  const { command, passedIn } = failure
  if (!passedIn || calls.length > MAX_CALLS) return [failure]
  const editedIn = (from: number, to: number): string[] =>
    turns
      .slice(from, to)
      .filter(isEdit)
      .flatMap(({ text }) => filesIn(text))
  const faults: Failure[] = []
  for (const { turn, error } of calls) {
    const last = faults.at(-1)
    if (last) {
      const [before, after] = [editedIn(last.turn, turn), new Set(editedIn(turn, passedIn))]
      const isPast =
        before.length > 0 && !before.some((file) => after.has(file)) && areUnlike(last.error, error)
      last[isPast ? 'passedIn' : 'lastTurn'] = turn
      if (!isPast) continue
    }
    faults.push({ command, error, turn, lastTurn: turn, passedIn })
  }
  return faults
}

function areUnlike(one: string, other: string): boolean {
  return one !== '' && other !== '' && shareFoundIn(subjectTerms(one), subjectTerms(other)) < 0.5
}

export function filesIn(edit: string): string[] {
  return Array.from(edit.matchAll(EDITED_FILE), ([, file]) => file!)
}

/** Calls that are made together are answered in their order. One with no output has no turn for it. */
function callsOf(turns: Turn[]): { turn: number; output?: Turn }[] {
  const calls: { turn: number; output?: Turn }[] = []
  let waiting = 0
  for (const [at, turn] of turns.entries()) {
    if (turn.role === 'action') {
      if (turns[at - 1]?.role !== 'action') waiting = calls.length
      calls.push({ turn: at + 1 })
    } else if (turn.role === 'output' && waiting < calls.length) {
      calls[waiting++]!.output = turn
    }
  }
  // The last call's output may be yet to come.
  return calls.filter(({ turn, output }) => output || turn < turns.length)
}

/** Without the shell that runs it, the folder that it is run in, and where its output goes. */
function commandIn(call: string): string {
  const [line = ''] = call.split('\n')
  return line
    .replace(/^\S*sh -l?c /, '')
    .replace(/^cd \S+ && /, '')
    .replace(/ (?:2>|\|).*/, '')
}

/** With another flag or variable, it is still the same command. */
function keyOf(command: string): string {
  return command
    .split(' ')
    .filter((word) => !/^-|^[A-Z_]+=/.test(word))
    .join(' ')
}
