import { stateOf } from '@/lib/issues/issue-model'
import { findHeadings } from '@/lib/markdown/outline'
import type { IssueRecord, ProblemLog, SourceFile } from '../format'
import { checkedIssue } from '../reading/checks'
import { parseDate } from '../reading/dates'
import { Fields } from '../reading/fields'
import { parseJson } from '../reading/json'

/** Reads a track's folder as an issue. Its spec is the description; its retrospective, a comment. */
export function readTrack(folder: string, files: SourceFile[], log: ProblemLog): IssueRecord[] {
  const fileNamed = (name: string): SourceFile | undefined =>
    files.find(({ path }) =>
      path
        .slice(folder.length + 1)
        .toLowerCase()
        .startsWith(name),
    )
  const textOf = (name: string): string | undefined => {
    const file = fileNamed(name)
    return file && log.file(file, (text) => text)
  }

  const metadataFile = fileNamed('metadata.json')
  const place = { file: (metadataFile ?? files[0]!).label, line: 1 }
  if (!metadataFile) log.warn(place, 'This track has no metadata.json; its folder names it.')
  const metadata = metadataFile
    ? log.file(metadataFile, (text) => new Fields(parseJson(text), place, log))
    : new Fields({}, place, log)
  if (!metadata) return []

  return log.record('issues', place, () => {
    const [spec, design, plan] = [textOf('spec.md'), textOf('design.md'), textOf('plan.md')]
    const retrospective = textOf('retrospective.md')
    const id = metadata.id('track_id', 'id') ?? folder.split('/').at(-1)!
    const body = spec ?? design ?? metadata.text('summary', 'description')
    const status = metadata.line('status') || 'new'
    const updatedAt = metadata.date('updated_at')
    const closedAt =
      stateOf(status) === 'closed' ? (metadata.date('completed_at') ?? updatedAt) : null

    return checkedIssue({
      place,
      sourceId: id,
      content: {
        title: metadata.line('name', 'title') || (findHeadings(body)[0]?.title ?? ''),
        body,
        status,
        type: metadata.line('type'),
        resolution: '',
        labels: metadata.list('labels', 'tags'),
        parentKey: null,
        dependencies: metadata.list('dependencies'),
      },
      planPath: `${folder}/plan.md`,
      comments: retrospective
        ? [
            {
              sourceId: 'retrospective.md',
              author: 'Retrospective',
              body: retrospective,
              createdAt: closedAt,
              original: {},
            },
          ]
        : [],
      createdAt: metadata.date('created_at') ?? dateInName(id),
      updatedAt,
      closedAt,
      original: {
        metadata: metadata.record,
        plan,
        design: spec === undefined ? undefined : design,
      },
    })
  })
}

function dateInName(trackId: string): Date | null {
  const date = parseDate(/\d{8}$/.exec(trackId)?.[0] ?? '')
  return date instanceof Date ? date : null
}
