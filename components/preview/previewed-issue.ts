export interface PreviewedIssue {
  key: string
  version: number
  sourceFormat: string | null
  sourceId: string | null
}
