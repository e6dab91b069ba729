'use client'

import { useRouter } from 'next/navigation'
import { useState, type ReactNode } from 'react'
import { mergeAction } from '@/app/projects/[project]/library/actions'
import { useProjectAction } from '@/components/data/use-action'
import { DraftForm } from '@/components/drafts/draft-form'
import { useDraft } from '@/components/drafts/use-draft'
import { EntryFields } from '@/components/entries/entry-fields'
import { FIELD_LABELS } from '@/components/entries/entry-labels'
import { EntryText } from '@/components/entries/entry-text'
import { toContent, toValues } from '@/components/entries/entry-values'
import { ImpactPanel } from '@/components/review/impact-panel'
import { usePropose } from '@/components/review/use-propose'
import { useProject } from '@/components/shell/project-context'
import { ConfidenceInput } from '@/components/trust/confidence-input'
import { Callout } from '@/components/ui/callout'
import { Field, Input } from '@/components/ui/field'
import { Segmented } from '@/components/ui/segmented'
import { SkeletonRows } from '@/components/ui/skeleton'
import { toastWithUndo } from '@/components/ui/undo-toast'
import { useIsHydrated } from '@/components/ui/use-is-hydrated'
import { sum } from '@/lib/core/lists'
import { counted } from '@/lib/core/wording'
import type { ModelSummary } from '@/lib/distill/model/model-settings'
import { uniteContent } from '@/lib/merging/unite'
import { formatConfidence, mergedConfidence } from '@/lib/trust/confidence'
import { MergeDrafter } from './merge-drafter'
import { MergeTable, type Participant } from './merge-table'
import { useUndoMerge } from './undo-merge'

interface MergeEditorProps {
  entries: Participant[]
  model: ModelSummary | null
}

/** Waits for the browser, where an earlier draft may be stored. */
export function MergeEditor(props: MergeEditorProps): ReactNode {
  return useIsHydrated() ? <Editor {...props} /> : <SkeletonRows count={6} />
}

function Editor({ entries, model }: MergeEditorProps): ReactNode {
  const router = useRouter()
  const { paths, can } = useProject()
  const isDirect = can['entry.write']
  const [survivorKey, setSurvivorKey] = useState(entries[0]!.key)
  const [confidence, setConfidence] = useState<number>()
  const [reason, setReason] = useState('')
  const [view, setView] = useState<'preview' | 'edit'>('preview')

  const united = uniteContent(entries.map(({ content }) => content))
  const draft = useDraft(`merge.${entries.map(({ key }) => key).join()}`, {
    version: sum(entries.map(({ version }) => version)),
    values: toValues(united),
  })
  const content = toContent(draft.values, united)
  const targets = entries
    .toSorted((a, b) => Number(b.key === survivorKey) - Number(a.key === survivorKey))
    .map(({ key, version }) => ({ key, baseVersion: version }))

  const undo = useUndoMerge()
  const propose = usePropose(draft.forget)
  const merge = useProjectAction(mergeAction, {
    onSuccess({ key, mergeId }) {
      draft.forget()
      toastWithUndo(`Merged into ${key}`, () => undo.mutate({ mergeId }))
      router.replace(paths.entry(key))
    },
  })
  const save = isDirect ? merge : propose
  const input = { targets, content, confidence, reason }
  const inactive =
    save.isPending || save.isSuccess ? undefined : entries.find(({ status }) => status !== 'active')

  return (
    <DraftForm
      isWide
      title="Merge"
      parent={{ href: paths.library, label: 'Library' }}
      draft={draft}
      labels={FIELD_LABELS}
      saveLabel={isDirect ? `Merge into ${survivorKey}` : 'Propose merge'}
      save={save}
      onSave={() =>
        isDirect ? merge.mutate(input) : propose.mutate({ proposal: { action: 'merge', ...input } })
      }
    >
      {inactive && (
        <Callout tone="bad">
          {inactive.key} is {inactive.status}, so it cannot be merged.
        </Callout>
      )}
      <MergeTable
        entries={entries}
        survivorKey={survivorKey}
        draft={draft}
        onSurvivor={setSurvivorKey}
      />
      <div className="grid gap-8 pt-3 lg:grid-cols-[minmax(0,1fr)_20rem]">
        <section aria-label="Result" className="min-w-0 space-y-5">
          <div className="flex items-center justify-between gap-3">
            <h2 dir="auto" className="text-lg font-semibold tracking-tight wrap-anywhere">
              <span className="font-normal text-muted">Result:</span> {content.title}
            </h2>
            <Segmented
              label="Result view"
              value={view}
              options={{ preview: 'Preview', edit: 'Edit' }}
              onChange={setView}
            />
          </div>
          {model && <MergeDrafter model={model} content={content} draft={draft} />}
          {view === 'edit' ? (
            <EntryFields draft={draft} errors={save.error?.fields} />
          ) : (
            <EntryText content={content} derived={[]} />
          )}
        </section>
        <div className="min-w-0 space-y-5">
          <Field
            label="Confidence"
            hint={`Their mean, weighted by uses, is ${formatConfidence(mergedConfidence(entries))}.`}
            error={save.error?.fields?.confidence}
          >
            <ConfidenceInput initial={mergedConfidence(entries)} onChange={setConfidence} />
          </Field>
          <p className="text-muted">
            {survivorKey} will have{' '}
            {counted(sum(entries.map(({ timesApplied }) => timesApplied)), 'use')}, and all their
            artifacts and provenance. The other ids will lead to it.
            {entries.some(({ validity }) => validity === 'unverified') &&
              ' It will need verifying before it is served.'}
          </p>
          <Field label="Reason">
            <Input
              value={reason}
              placeholder="Optional"
              onChange={({ target }) => setReason(target.value)}
            />
          </Field>
          <ImpactPanel change={{ keys: targets.map(({ key }) => key), content }} />
        </div>
      </div>
    </DraftForm>
  )
}
