/** Whether a text is an issue's number or address, and nothing else. */
export function isIssueReference(text: string): boolean {
  return /^(?:#?\d{1,9}|https?:\/\/\S+\/issues\/\d+\S*)$/.test(text.trim())
}
