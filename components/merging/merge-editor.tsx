'use client'

import { useRouter } from 'next/navigation'
import { useState, type ReactNode } from 'react'
import { mergeAction } from '@/app/projects/[project]/library/actions'
import { useProjectAction } from '@/components/data/use-action'
import { DraftForm } from '@/components/drafts/draft-form'
import { useDraft } from '@/components/drafts/use-draft'
import { EntryFields } from '@/components/entry-content/entry-fields'
import { FIELD_LABELS } from '@/components/entry-content/entry-labels'
import { EntryText } from '@/components/entry-content/entry-text'
import { toContent, toValues } from '@/components/entry-content/entry-values'
import { useProject } from '@/components/project/project-context'
import { ImpactPanel } from '@/components/proposing/impact-panel'
import { usePropose } from '@/components/proposing/use-propose'
import { ConfidenceInput, toHundredths } from '@/components/trust/confidence-input'
import { FallNotice } from '@/components/trust/fall-notice'
import { Field, Input } from '@/components/ui/field'
import { Segmented } from '@/components/ui/segmented'
import { SkeletonRows } from '@/components/ui/skeleton'
import { toastWithUndo } from '@/components/ui/undo-toast'
import { useIsHydrated } from '@/components/ui/use-is-hydrated'
import { sum } from '@/lib/core/lists'
import { counted } from '@/lib/core/wording'
import { derivedInUnion, uniteContent } from '@/lib/knowledge/merging/unite'
import type { ModelSummary } from '@/lib/language-model/model-settings'
import { formatConfidence, mergedConfidence } from '@/lib/model/confidence'
import { MergeDrafter } from './merge-drafter'
import { MergeTable, type Participant } from './merge-table'
import { useUndoMerge } from './undo-merge'

const LABELS = {
  ...FIELD_LABELS,
  survivorKey: 'Id to keep',
  confidence: 'Confidence',
  reason: 'Reason',
}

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
  const [view, setView] = useState<'preview' | 'edit'>('preview')

  const united = uniteContent(entries.map(({ content }) => content))
  const mean = mergedConfidence(entries)
  const draft = useDraft(`merge.${entries.map(({ key }) => key).join()}`, {
    version: sum(entries.map(({ version }) => version)),
    values: {
      ...toValues(united),
      survivorKey: entries[0]!.key,
      confidence: formatConfidence(mean),
      reason: '',
    },
  })
  const { survivorKey, reason } = draft.values
  const confidence = toHundredths(draft.values.confidence)
  const survivor = entries.find(({ key }) => key === survivorKey)!
  const content = toContent(draft.values, united)
  const derived = derivedInUnion(
    entries.map((entry) => ({ ...entry.content, derived: entry.derived })),
    content,
  )
  const targets = entries
    .toSorted((a, b) => Number(b.key === survivorKey) - Number(a.key === survivorKey))
    .map(({ key, version }) => ({ key, baseVersion: version }))

  const undo = useUndoMerge()
  const propose = usePropose(draft.forget, draft)
  const merge = useProjectAction(mergeAction, {
    draft,
    onSuccess({ key, mergeId }) {
      draft.forget()
      toastWithUndo(`Merged into ${key}`, () => undo.mutate({ mergeId }))
      router.replace(paths.entry(key))
    },
  })
  const save = isDirect ? merge : propose
  const input = {
    targets,
    content,
    reason,
    confidence: confidence === mean ? undefined : confidence,
  }
  const inactive = entries.find(({ status }) => status !== 'active')

  return (
    <DraftForm
      isWide
      title="Merge"
      parent={{ href: paths.library, label: 'Library' }}
      draft={draft}
      labels={LABELS}
      obstacle={inactive && `${inactive.key} is ${inactive.status}, so it cannot be merged.`}
      saveLabel={isDirect ? `Merge into ${survivorKey}` : 'Propose merge'}
      save={save}
      onSave={() =>
        isDirect ? merge.mutate(input) : propose.mutate({ proposal: { action: 'merge', ...input } })
      }
    >
      <MergeTable
        entries={entries}
        survivorKey={survivorKey}
        draft={draft}
        onSurvivor={(key) => draft.set('survivorKey', key)}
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
            <EntryFields draft={draft} derived={derived} errors={save.error?.fields} />
          ) : (
            <EntryText content={content} derived={derived} />
          )}
        </section>
        <div className="min-w-0 space-y-5">
          <Field
            label="Confidence"
            hint={`Their mean, weighted by uses, is ${formatConfidence(mean)}.`}
            error={save.error?.fields?.confidence}
          >
            <ConfidenceInput {...draft.bind('confidence')} />
          </Field>
          <FallNotice entryKey={survivorKey} before={survivor.confidence} after={confidence} />
          <p className="text-muted">
            {survivorKey} will have{' '}
            {counted(sum(entries.map(({ timesApplied }) => timesApplied)), 'use')}, and all their
            artifacts and provenance. The other ids will lead to it.
            {entries.some(({ validity }) => validity === 'unverified') &&
              ' It will need verifying before it is served.'}
          </p>
          <Field label="Reason">
            <Input placeholder="Optional" {...draft.bind('reason')} />
          </Field>
          <ImpactPanel change={{ keys: targets.map(({ key }) => key), content }} />
        </div>
      </div>
    </DraftForm>
  )
}
