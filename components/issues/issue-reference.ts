const NUMBER = /^#?\d{1,9}$/
const KEY = /^([A-Z][A-Z\d_]*)-\d{1,9}$/i
const IN_ADDRESS = /\/issues\/\d|[/=][A-Z][A-Z\d_]*-\d/i

/**
 * Whether it reads like an issue's number, key or address in a tracker. A key looks like other words,
 * such as UTF-8, so `projects` can say which to take.
 */
export function isIssueReference(given: string, projects?: string[]): boolean {
  const text = given.trim()
  if (/^https?:\/\/\S+$/.test(text)) return IN_ADDRESS.test(text)
  const project = KEY.exec(text)?.[1]?.toUpperCase()
  if (!project) return NUMBER.test(text)
  return projects ? projects.includes(project) : text.startsWith(project)
}
