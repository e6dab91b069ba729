/** A list from a text field. One that was not edited is kept as it is, commas and all. */
export function parseList(text: string, separator: ', ' | '\n', original: string[]): string[] {
  if (text === original.join(separator)) return original
  return text
    .split(separator === '\n' ? '\n' : ',')
    .map((item) => item.trim())
    .filter(Boolean)
}
