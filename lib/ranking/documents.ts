import { unique } from '@/lib/core/lists'
import type { ContentField, EntryContent } from '@/lib/model/entry'
import type { IndexedChange } from './changes/change-candidate'
import type { IndexedFile } from './files/file-candidate'
import type { DocumentText } from './text-index'

/** What is indexed of an entry. Derived fields only repeat its text, so they would count twice. */
export function entryText(
  entry: EntryContent,
  derived: ContentField[],
  artifactText = '',
): DocumentText {
  const stated = (field: ContentField): string[] =>
    derived.includes(field) ? [] : [entry[field]].flat()
  const signature = entry.signature === entry.title ? '' : entry.signature
  const { body, appliesWhen, snippet } = entry
  return {
    title: entry.title,
    tags: stated('keywords').join('\n'),
    body: [
      ...stated('summary'),
      appliesWhen,
      ...stated('guidance'),
      signature,
      body,
      snippet,
      artifactText,
      ...stated('files'),
    ].join('\n'),
  }
}

export function issueText(issue: {
  title: string
  ownText: string
  labels: string[]
}): DocumentText {
  return { title: issue.title, tags: issue.labels.join('\n'), body: issue.ownText }
}

export function fileText({ path, content, definitions }: IndexedFile): DocumentText {
  return {
    title: path,
    tags: unique(definitions.map(({ name }) => name)).join('\n'),
    body: content,
  }
}

export function changeText({ title, body, files, isBulk }: IndexedChange): DocumentText {
  return { title, tags: isBulk ? '' : files.map(({ path }) => path).join('\n'), body }
}
