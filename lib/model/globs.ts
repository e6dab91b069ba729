/** Square brackets alone make none, since folders such as `[id]` have them. */
export function isGlob(path: string): boolean {
  return /[*?]|\{[^{,]*,[^{]*\}/.test(path)
}

/** Splits `*.ts, src/*.{js,jsx}` at the commas outside braces. */
export function splitGlobs(text: string): string[] {
  return (text.match(/(?:\{[^{}]*\}|[^,\n])+/g) ?? []).flatMap((glob) => glob.trim() || [])
}
