export interface ProjectPaths {
  home: string
  overview: string
  activity: string
  review: string
  verify: string
  duplicates: string
  agentFeedback: string
  connect: string
  conversations: string
  playground: string
  quality: string
  library: string
  issues: string
  triage: string
  triageRules: string
  changes: string
  newEntry: string
  newIssue: string
  import: string
  firstReading: string
  export: string
  patch: string
  patchFile: string
  settings: string
  secrets: string
  entry(key: string): string
  /** With that file filled in. */
  newEntryOn(file: string): string
  editEntry(key: string): string
  /** With its place in the queue, the entry that comes to stand there opens once it is dealt with. */
  triageIssue(key: string, place?: number): string
  verifyEntry(key: string, place?: number): string
  issue(key: string): string
  editIssue(key: string): string
  /** With a hit, that is open. */
  preview(key: string, tab: string, hit?: string): string
  /** By its number or address in the tracker. */
  openIssue(reference: string): string
  change(commit: string): string
  /** A file or a folder of the repository, or else its top. */
  code(path?: string): string
  proposal(key: string): string
  /** With `into`, its text goes into that entry. */
  editProposal(key: string, into?: string): string
  /** With a turn, the transcript opens there. */
  conversation(key: string, turn?: number): string
  merge(entryKeys: string[]): string
  artifact(id: string): string
  exportFile(format: string): string
}

export function paths(projectKey: string): ProjectPaths {
  const home = `/projects/${projectKey.toUpperCase()}`
  const api = `/api/internal/${projectKey.toUpperCase()}`
  const issue = (key: string): string => `${home}/issues/${encodeURIComponent(key)}`
  return {
    home,
    overview: `${home}/overview`,
    activity: `${home}/activity`,
    review: `${home}/review`,
    verify: `${home}/review/verify`,
    duplicates: `${home}/review/duplicates`,
    agentFeedback: `${home}/review/feedback`,
    connect: `${home}/connect`,
    conversations: `${home}/conversations`,
    playground: `${home}/playground`,
    quality: `${home}/quality`,
    library: `${home}/library`,
    issues: `${home}/issues`,
    triage: `${home}/triage`,
    triageRules: `${home}/triage/rules`,
    changes: `${home}/changes`,
    // Not under /issues, where "new" could be an issue's id.
    newEntry: `${home}/new/entry`,
    newIssue: `${home}/new/issue`,
    import: `${home}/import`,
    firstReading: `${home}/import/repository`,
    export: `${home}/export`,
    patch: `${home}/patch`,
    patchFile: `${api}/patch`,
    settings: `${home}/settings`,
    secrets: `${home}/secrets`,
    entry: (key) => `${home}/library/${key}`,
    newEntryOn: (file) => `${home}/new/entry?${new URLSearchParams({ file })}`,
    editEntry: (key) => `${home}/library/${key}/edit`,
    triageIssue: (key, place) =>
      `${home}/triage?issue=${encodeURIComponent(key)}${place ? `&place=${place}` : ''}`,
    verifyEntry: (key, place) =>
      `${home}/review/verify?entry=${key}${place ? `&place=${place}` : ''}`,
    issue,
    editIssue: (key) => `${issue(key)}/edit`,
    preview: (key, tab, hit) =>
      `${issue(key)}?${new URLSearchParams(hit ? { tab, hit } : { tab })}`,
    openIssue: (reference) => `${home}/open?${new URLSearchParams({ issue: reference })}`,
    change: (commit) => `${home}/changes/${commit}`,
    code: (path = '') =>
      [`${home}/code`, ...path.split('/').filter(Boolean).map(encodeURIComponent)]
        .join('/')
        // Next.js would take such an address for a request of its own.
        .replace(/\.rsc$/, '%2Ersc'),
    proposal: (key) => `${home}/review?p=${key}`,
    editProposal: (key, into) => `${home}/review/${key}/edit${into ? `?into=${into}` : ''}`,
    conversation: (key, turn) => `${home}/conversations/${key}${turn ? `?turn=${turn}` : ''}`,
    merge: (entryKeys) => `${home}/merge?entries=${entryKeys.join()}`,
    artifact: (id) => `${api}/artifact?id=${id}`,
    exportFile: (format) => `${api}/export?format=${format}`,
  }
}
