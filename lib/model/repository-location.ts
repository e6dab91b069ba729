const URL_SHAPE = /^(?:(?:https?|ssh|git|file):\/\/|\w[\w.-]*@\w[\w.-]*:)\S+$/

export function isGitUrl(location: string): boolean {
  return URL_SHAPE.test(location)
}

/** What git would call a clone of this URL or path. */
export function repositoryName(location: string): string {
  const parts = location.trim().split(/[\\/:]/)
  return parts.map((part) => part.replace(/\.git$/, '')).findLast(Boolean) ?? ''
}
