import { db } from '@/lib/db/client'
import { toIssue } from '@/lib/db/records/issue'
import { endingOf, type Ending } from '@/lib/issues/ending'
import { inlineText } from '@/lib/markdown/escape'
import type { IssueSelection } from './load-hits'

const LAST_COMMENTS = 6

export interface EndedIssue extends IssueSelection {
  ending: Ending
}

export async function withEndings(selections: IssueSelection[]): Promise<EndedIssue[]> {
  const endings = await endingsOf(selections.map(({ hit }) => hit.item.id))
  return selections.flatMap((selection) => {
    const ending = endings.get(selection.hit.item.id)
    return ending ? [{ ...selection, ending }] : []
  })
}

export async function endingsOf(ids: string[]): Promise<Map<string, Ending>> {
  const rows = await db().issue.findMany({
    where: { id: { in: ids } },
    include: {
      comments: {
        select: { body: true, createdAt: true },
        orderBy: [{ createdAt: 'desc' }, { position: 'desc' }],
        take: LAST_COMMENTS,
      },
    },
  })
  return new Map(rows.map(({ comments, ...row }) => [row.id, endingOf(toIssue(row), comments)]))
}

export function endingAsMarkdown({ label, quote }: Pick<Ending, 'label' | 'quote'>): string {
  return quote ? `${inlineText(label)}: “${inlineText(quote)}”` : `${inlineText(label)}.`
}
