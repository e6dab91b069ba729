'use client'

import { useRouter } from 'next/navigation'
import type { ReactNode } from 'react'
import { approveEditedAction } from '@/app/projects/[project]/review/actions'
import { useProjectAction } from '@/components/data/use-action'
import { DraftForm } from '@/components/drafts/draft-form'
import { mergeValues } from '@/components/drafts/merge-values'
import { useDraft } from '@/components/drafts/use-draft'
import { EntryFields } from '@/components/entry-content/entry-fields'
import { FIELD_LABELS } from '@/components/entry-content/entry-labels'
import { toContent, toValues } from '@/components/entry-content/entry-values'
import { MergeDrafter } from '@/components/merging/merge-drafter'
import { useProject } from '@/components/project/project-context'
import { ImpactPanel } from '@/components/proposing/impact-panel'
import { Callout } from '@/components/ui/callout'
import { SkeletonRows } from '@/components/ui/skeleton'
import { toastWithUndo } from '@/components/ui/undo-toast'
import { useIsHydrated } from '@/components/ui/use-is-hydrated'
import type { Grants } from '@/lib/access/permissions'
import { sum } from '@/lib/core/lists'
import { uniteContent } from '@/lib/knowledge/merging/unite'
import { findWarnings } from '@/lib/knowledge/proposals/warnings'
import type { ProposalDetails } from '@/lib/knowledge/review/get-proposal'
import type { ModelSummary } from '@/lib/language-model/model-settings'
import type { ContentField, EntryContent, EntryStatus } from '@/lib/model/entry'
import { ProposalConflicts, ProposalWarnings } from './proposal-notices'
import { useReopen } from './use-decisions'

interface ProposalEditorProps {
  proposal: ProposalDetails
  proposed: EntryContent
  model: ModelSummary | null
  /** The existing entry to merge a proposed new one into. */
  into: { key: string; version: number; status: EntryStatus; content: EntryContent } | null
}

/** Waits for the browser, where an earlier draft may be stored. */
export function ProposalEditor(props: ProposalEditorProps): ReactNode {
  return useIsHydrated() ? <Editor {...props} /> : <SkeletonRows count={6} />
}

function Editor({ proposal, proposed, into, model }: ProposalEditorProps): ReactNode {
  const router = useRouter()
  const { paths, can } = useProject()
  const { key, targets } = proposal
  const [target] = targets
  // What has changed in the entry since is carried into the text, so that approving loses neither.
  const { merged, clashes } = target
    ? mergeValues(toValues(target.base), toValues(proposed), toValues(target.current))
    : { merged: toValues(into ? uniteContent([into.content, proposed]) : proposed), clashes: [] }
  const seen = (into ? [into] : targets).map((entry) => ({
    key: entry.key,
    baseVersion: entry.version,
  }))
  const draft = useDraft(`proposal.${key}.${into?.key ?? ''}`, {
    version: sum(seen.map(({ baseVersion }) => baseVersion)),
    values: merged,
  })
  const content = toContent(draft.values, proposed)

  const undo = useReopen(() => router.replace(paths.proposal(key)))
  const approve = useProjectAction(approveEditedAction, {
    draft,
    onSuccess(entry) {
      draft.forget()
      toastWithUndo(`Approved ${key} as ${entry.key}`, () => undo.mutate({ keys: [key] }))
      router.replace(paths.review)
    },
  })

  return (
    <DraftForm
      title={into ? `Merge into ${into.key}` : 'Edit and approve'}
      parent={{ href: paths.proposal(key), label: key }}
      draft={draft}
      labels={FIELD_LABELS}
      obstacle={obstacleTo(proposal, into ? [into] : targets, can)}
      saveLabel="Approve"
      save={approve}
      onSave={() => approve.mutate({ key, content, ...(into ? { into: seen[0] } : { seen }) })}
    >
      {into && (
        <Callout>
          This is the text of {into.key} with the proposal’s added. It becomes a new revision of{' '}
          {into.key}.
        </Callout>
      )}
      <ProposalConflicts targets={targets} />
      {clashes.length > 0 && (
        <Callout tone="warn">
          Both changed {clashes.map((field) => FIELD_LABELS[field as ContentField]).join(', ')}.
          Below is the proposal’s version.
        </Callout>
      )}
      <ProposalWarnings warnings={findWarnings(Object.values(draft.values).join('\n'))} />
      {model && seen.length > 0 && <MergeDrafter model={model} content={content} draft={draft} />}
      <EntryFields
        draft={draft}
        derived={into ? [] : proposal.derived}
        errors={approve.error?.fields}
      />
      <ImpactPanel change={{ keys: seen.map((entry) => entry.key), content }} />
    </DraftForm>
  )
}

function obstacleTo(
  { key, status, deciderName, isOwn }: ProposalDetails,
  entries: { key: string; status: EntryStatus }[],
  can: Grants,
): string | undefined {
  if (status !== 'waiting') return `${key} was already ${status} by ${deciderName}.`
  if (isOwn && !can['proposal.decide-own'])
    return `You wrote ${key}, so another reviewer or a lead has to decide it.`
  const inactive = entries.find((entry) => entry.status !== 'active')
  return inactive && `${inactive.key} is ${inactive.status}, so ${key} cannot be applied to it.`
}
