/** `action` is a call that the assistant made to a tool, and `output` is what came back. */
export const TURN_ROLES = ['user', 'assistant', 'action', 'output'] as const
export type TurnRole = (typeof TURN_ROLES)[number]

export interface Turn {
  role: TurnRole
  /** A person's or a tool's name. Empty when the role says it all. */
  speaker: string
  text: string
  /** Output of a call that failed. */
  isError: boolean
}

export const TRANSCRIPT_LABELS = {
  'claude-code': 'Claude Code',
  codex: 'Codex',
  'gemini-cli': 'Gemini CLI',
  aider: 'Aider',
  specstory: 'SpecStory',
  chatgpt: 'ChatGPT',
  'claude-ai': 'Claude.ai',
  chat: 'Chat',
  issue: 'Closed issue',
  retrospective: 'Retrospective',
  postmortem: 'Postmortem',
  notes: 'Notes',
} as const

export type TranscriptFormat = keyof typeof TRANSCRIPT_LABELS
export const TRANSCRIPT_FORMATS = Object.keys(TRANSCRIPT_LABELS) as TranscriptFormat[]

export interface Transcript {
  format: TranscriptFormat
  /** Null where the source gives none. It is then recognised by its turns. */
  sourceId: string | null
  title: string
  turns: Turn[]
  /** For a closed issue, whose description is the first turn. */
  issue?: { key: string; type: string; resolution: string }
  /** Turns of the file that do not count, such as rewound ones. Any that were stored are removed. */
  leftOut?: () => Turn[]
  /** Its whole file taken for a chat or for notes, as which it may be stored already. */
  asPlainText?: () => Transcript
}

export interface TranscriptReader {
  /** The others read JSON. */
  isMarkdown?: boolean
  /** Looks only at a file's opening, since it is asked about every file. */
  recognises(opening: string): boolean
  read(text: string, warn: (line: number, message: string) => void): Transcript[]
}

export function isSpeech({ role }: Pick<Turn, 'role'>): boolean {
  return role === 'user' || role === 'assistant'
}
