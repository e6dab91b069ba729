import Link from 'next/link'
import type { ReactNode } from 'react'
import type { ProjectPaths } from '@/components/project/paths'
import { Time } from '@/components/ui/time'
import type { Activity, ActivityAction } from '@/lib/model/activity'
import { OUTPUT_NAMES, type OutputKind } from '@/lib/model/output-kinds'

/** What follows the actor's name. `%` is the subject, and `$` the detail where it is part of the sentence. */
const SENTENCES: Record<ActivityAction, string> = {
  'entry.created': 'wrote %',
  'entry.edited': 'edited %',
  'entry.archived': 'archived %',
  'entry.restored': 'restored %',
  'entry.merged': 'merged $ into %',
  'entry.unmerged': 'undid the merge of $ into %',
  'entry.moved': 'moved % to $',
  'entry.purged': 'purged %',
  'entry.drifted': 'found that % cites code which is gone',
  'entry.withheld': 'withheld % for verifying',
  'entry.reported': 'reported % as no longer true',
  'entry.revalidated': 'found that % holds again',
  'entry.verified': 'verified %',
  'entry.pinned': 'pinned % to the code',
  'entry.unpinned': 'removed a pin from %',
  'anchor.added': 'added an anchor to %',
  'anchor.moved': 'moved an anchor of %',
  'anchor.removed': 'removed an anchor from %',
  'anchor.restored': 'restored an anchor of %',
  'proposal.made': 'proposed %',
  'proposal.approved': 'approved %',
  'proposal.rejected': 'rejected %',
  'proposal.withdrawn': 'withdrew %',
  'proposal.reopened': 'reopened %',
  'proposal.commented': 'commented on %',
  'feedback.applied': 'applied %',
  'feedback.helped': 'said that % helped',
  'feedback.hurt': 'said that % hurt',
  'feedback.irrelevant': 'said that % was not relevant to a task',
  'feedback.withdrawn': 'took back their feedback on %',
  'issue.created': 'opened %',
  'issue.edited': 'edited %',
  'issue.deleted': 'deleted the issue %',
  'issue.restored': 'restored %',
  'issue.published': 'published the $ on %',
  'issue.reverted': 'reverted the $ on %',
  'issue.unrelated': 'said that % was not relevant to a task',
  'member.set': 'made % a $',
  'member.removed': 'removed %',
  'repository.connected': 'connected the repository',
  'repository.disconnected': 'disconnected the repository',
  'collection.saved': 'set up the collection $',
  'collection.deleted': 'deleted the collection $',
  'conversation.distilled': 'made $ from %',
  'conversation.purged': 'purged the conversation %',
  'tracker.connected': 'connected the tracker $',
  'tracker.disconnected': 'disconnected the tracker $',
  'token.created': 'made the token $',
  'token.revoked': 'revoked the token $',
  'model.set': 'allowed text to be sent to $',
  'model.removed': 'removed the language model',
  'library.tidied': 'made $',
  'history.distilled': 'made $ from the history',
  'artifact.changed': 'changed the artifacts of %',
  'confidence.set': 'set the confidence of % to $',
  'duplicate.dismissed': 'said that % is no duplicate of $',
  'settings.changed': 'changed the settings',
  'secrets.removed': 'removed $',
  imported: 'imported $',
}

export function ActivityList({
  to,
  activities,
}: {
  to: ProjectPaths
  activities: Activity[]
}): ReactNode {
  if (activities.length === 0) return <p className="text-muted">Nothing has happened here yet.</p>
  return (
    <ol aria-label="Activity" className="space-y-3">
      {activities.map((activity) => {
        const { id, action, subject, detail, actorName, createdAt } = activity
        const href = hrefOf(to, activity)
        const pieces: Record<string, ReactNode> = {
          '%': href ? (
            <Link prefetch={false} href={href} className="text-accent underline underline-offset-2">
              {subject}
            </Link>
          ) : (
            subject
          ),
          $: /^issue\.(?:published|reverted)$/.test(action)
            ? OUTPUT_NAMES[detail as OutputKind].noun
            : detail || '(purged)',
        }
        return (
          <li key={id}>
            <p className="wrap-anywhere">
              <span className="font-medium">{actorName}</span>{' '}
              {SENTENCES[action].split(/([%$])/).map((piece, at) => (
                <span key={at}>{pieces[piece] ?? piece}</span>
              ))}
            </p>
            <p className="truncate text-xs text-muted">
              <Time value={createdAt} withTime />
              {detail && !SENTENCES[action].includes('$') && ` · ${detail}`}
            </p>
          </li>
        )
      })}
    </ol>
  )
}

function hrefOf(to: ProjectPaths, { action, subject }: Activity): string | null {
  if (!subject || action.startsWith('member.') || /\.(?:purged|deleted)$/.test(action)) return null
  if (action.startsWith('conversation.')) return to.conversation(subject)
  if (action.startsWith('proposal.')) return to.proposal(subject)
  return action.startsWith('issue.') ? to.issue(subject) : to.entry(subject)
}
