import schema from '@atlaskit/adf-schema/json-schema/v1/full.json' with { type: 'json' }
import { Ajv, type ValidateFunction } from 'ajv'
import type { DocumentNode } from '@/lib/issues/trackers/jira/document-schema'

let validate: ValidateFunction | undefined

/** By Atlassian's published schema. It is in draft 4, and uses nothing that later drafts changed. */
export function isDocument(value: unknown): value is DocumentNode {
  validate ??= new Ajv({ strict: false, validateSchema: false, code: { optimize: false } }).compile(
    schema,
  )
  return validate(value)
}

export function checkedDocument(value: unknown) {
  if (!isDocument(value)) throw new Error(`Not a valid document: ${JSON.stringify(value)}`)
  return value
}

type Content = DocumentNode | string

export const node = (type: string, attrs?: DocumentNode['attrs'], ...content: Content[]) => ({
  type,
  ...(attrs && { attrs }),
  ...(content.length > 0 && {
    content: content.map((text): DocumentNode =>
      typeof text === 'string' ? { type: 'text', text } : text,
    ),
  }),
})

export const paragraph = (...content: Content[]) => node('paragraph', undefined, ...content)

export const documentOf = (...content: DocumentNode[]) =>
  checkedDocument({ version: 1, type: 'doc', content })
