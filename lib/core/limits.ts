const MB = 1024 * 1024

/** Limits that hold for every project. Those that a lead can change are in its settings. */
export const LIMITS = {
  titleLength: 300,
  /** A keyword, label, category or path. */
  tagLength: 500,
  listItems: 500,
  issueKeyLength: 200,
  bodyBytes: MB,
  artifactBytes: 5 * MB,
  mergedEntries: 10,
  uploadBytes: 200 * MB,
  fileBytes: 512 * MB,
  unpackedBytes: 1024 * MB,
  uploadFiles: 50_000,
  nesting: 100,
  repositoryFileBytes: MB,
  /** Of one question about what applies. */
  diffBytes: 5 * MB,
  changedFiles: 3000,
  /** Of one turn of a conversation, in characters. */
  speechLength: 200_000,
  toolTextLength: 20_000,
  turnsPerPage: 200,
  /** For a token, on each server. */
  requestsPerMinute: 600,
  requestBytes: 32 * MB,
  webhookBytes: 2 * MB,
  pageSize: 50,
  passwordGuesses: 10,
  passwordLinkDays: 7,
  minPasswordLength: 8,
  maxPasswordLength: 128,
} as const

/** A limit in bytes, as a refusal names it. */
export function sizeLimit(name: Extract<keyof typeof LIMITS, `${string}Bytes`>): string {
  const megabytes = LIMITS[name] / MB
  return megabytes < 1024 ? `${megabytes} MB` : `${megabytes / 1024} GB`
}
