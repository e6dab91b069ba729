/** The shell command that gives a Worklog item this description. */
export function worklogUpdateCommand(id: string, description: string): string {
  // An id that starts with a hyphen would be read as an option.
  if (id.startsWith('-')) return `wl update --description ${quoted(description)} -- ${quoted(id)}`
  return `wl update ${/^[\w.-]+$/.test(id) ? id : quoted(id)} --description ${quoted(description)}`
}

/** Control characters go: pasted into a terminal, they would act as keys and not as text. */
function quoted(text: string): string {
  return `'${text.replace(/[^\P{Cc}\n\t]/gu, '').replaceAll("'", String.raw`'\''`)}'`
}
