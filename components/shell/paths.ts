export interface ProjectPaths {
  home: string
  library: string
  issues: string
  newEntry: string
  newIssue: string
  import: string
  settings: string
  entry(key: string): string
  issue(key: string): string
}

export function paths(projectKey: string): ProjectPaths {
  const home = `/projects/${projectKey.toUpperCase()}`
  return {
    home,
    library: `${home}/library`,
    issues: `${home}/issues`,
    // Not under /issues, where "new" could be an issue's id.
    newEntry: `${home}/new/entry`,
    newIssue: `${home}/new/issue`,
    import: `${home}/import`,
    settings: `${home}/settings`,
    entry: (key) => `${home}/library/${key}`,
    issue: (key) => `${home}/issues/${encodeURIComponent(key)}`,
  }
}
