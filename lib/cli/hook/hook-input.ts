// What Claude Code sends a hook. It is checked by hand, since zod is slow to load.

export type Fields = Record<string, unknown>

export function fieldsOf(value: unknown): Fields {
  return typeof value === 'object' && value !== null ? (value as Fields) : {}
}

export function textIn(fields: Fields, name: string): string | undefined {
  const value = fields[name]
  return typeof value === 'string' ? value : undefined
}

export async function readInput(): Promise<Fields> {
  let text = ''
  for await (const chunk of process.stdin.setEncoding('utf8')) text += chunk
  try {
    const input = fieldsOf(JSON.parse(text.trim()))
    if (textIn(input, 'hook_event_name')) return input
  } catch {
    // It is refused below.
  }
  throw new Error('Standard input must be the JSON that Claude Code gives a hook.')
}
