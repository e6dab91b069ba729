'use client'

import { useRouter } from 'next/navigation'
import type { ReactNode } from 'react'
import { toast } from 'sonner'
import { createEntryAction, updateEntryAction } from '@/app/projects/[project]/library/actions'
import { useProjectAction } from '@/components/data/use-action'
import { DraftForm } from '@/components/drafts/draft-form'
import { useDraft } from '@/components/drafts/use-draft'
import { EntryFields } from '@/components/entry-content/entry-fields'
import { FIELD_LABELS } from '@/components/entry-content/entry-labels'
import { toContent, toValues } from '@/components/entry-content/entry-values'
import { DuplicateHint } from '@/components/merging/duplicate-hint'
import { useProject } from '@/components/project/project-context'
import { usePropose } from '@/components/proposing/use-propose'
import { toHundredths } from '@/components/trust/confidence-input'
import { PlacementFields } from '@/components/trust/placement-fields'
import { Callout } from '@/components/ui/callout'
import { Field, Input } from '@/components/ui/field'
import { SkeletonRows } from '@/components/ui/skeleton'
import { useIsHydrated } from '@/components/ui/use-is-hydrated'
import type { Collection } from '@/lib/model/collection'
import { formatConfidence, STARTING_CONFIDENCE } from '@/lib/model/confidence'
import {
  BLANK_CONTENT,
  type ContentField,
  type EntryContent,
  type EntryStatus,
} from '@/lib/model/entry'

const LABELS = {
  ...FIELD_LABELS,
  reason: 'Reason',
  collectionId: 'Collection',
  confidence: 'Confidence',
}

interface EntryEditorProps {
  /** Absent for a new entry. */
  entry?: {
    key: string
    version: number
    status: EntryStatus
    lastEditor: string
    content: EntryContent
    derived: ContentField[]
  }
  /** Where a new entry can go. */
  collections?: Collection[]
  /** What a new entry is about. Each file has a draft of its own. */
  file?: string
}

/** Waits for the browser, where an earlier draft may be stored. */
export function EntryEditor(props: EntryEditorProps): ReactNode {
  return useIsHydrated() ? <Editor {...props} /> : <SkeletonRows count={6} />
}

/** A lead's changes are saved; anyone else's are proposed. */
function Editor({ entry, collections = [], file }: EntryEditorProps): ReactNode {
  const router = useRouter()
  const { paths, can } = useProject()
  const isDirect = can['entry.write'] === true
  const saved = entry?.content ?? { ...BLANK_CONTENT, files: file ? [file] : [] }
  const draft = useDraft(`entry.${entry?.key ?? (file ? `new.${file}` : 'new')}`, {
    version: entry?.version ?? 0,
    values: {
      ...toValues(saved),
      reason: '',
      collectionId: '',
      confidence: formatConfidence(STARTING_CONFIDENCE),
    },
  })
  const { reason } = draft.values
  // A restored draft may name a collection that has been deleted since.
  const collection =
    collections.find(({ id }) => id === draft.values.collectionId) ?? collections[0]
  const placement = {
    collectionId: collection?.id,
    confidence: toHundredths(draft.values.confidence),
  }
  const content = toContent(draft.values, saved)

  const handlers = {
    draft,
    onSuccess({ key }: { key: string }): void {
      draft.forget()
      toast(`Saved ${key}`, { id: draft.id })
      router.replace(paths.entry(key))
    },
  }
  const create = useProjectAction(createEntryAction, handlers)
  const update = useProjectAction(updateEntryAction, handlers)
  const propose = usePropose(draft.forget, draft)
  const save = !isDirect ? propose : entry ? update : create

  function onSave(): void {
    const target = entry && { key: entry.key, baseVersion: draft.base.version }
    if (isDirect && target) update.mutate({ ...target, content, reason })
    else if (isDirect) create.mutate({ ...content, ...placement })
    else if (target)
      propose.mutate({ proposal: { action: 'update', targets: [target], content, reason } })
    else
      propose.mutate({
        proposal: { action: 'create', content, reason, collectionId: placement.collectionId },
      })
  }

  return (
    <DraftForm
      title={entry ? 'Edit' : 'New entry'}
      parent={
        entry
          ? { href: paths.entry(entry.key), label: entry.key }
          : { href: paths.library, label: 'Library' }
      }
      draft={draft}
      labels={LABELS}
      obstacle={entry && obstacleTo(entry, isDirect)}
      lastEditor={entry?.lastEditor}
      saveLabel={!isDirect ? 'Propose' : entry ? 'Save' : 'Create entry'}
      save={save}
      onSave={onSave}
    >
      {!isDirect && (
        <Callout>This goes to a reviewer, and is served only once it is approved.</Callout>
      )}
      <EntryFields draft={draft} derived={entry?.derived} errors={save.error?.fields}>
        {!entry && <DuplicateHint content={content} />}
        {!entry && (
          <PlacementFields collections={collections} collection={collection} draft={draft} />
        )}
      </EntryFields>
      {(entry || !isDirect) && (
        <Field
          label="Reason for this change"
          hint={
            isDirect
              ? 'Optional. It is shown in the history.'
              : 'What happened, and where. The reviewer reads this as your evidence.'
          }
          error={save.error?.fields?.reason}
          className="border-t pt-5"
        >
          <Input {...draft.bind('reason')} />
        </Field>
      )}
    </DraftForm>
  )
}

function obstacleTo(
  { key, status }: { key: string; status: EntryStatus },
  isDirect: boolean,
): string | false {
  if (status === 'merged') return `${key} was merged into another entry. Edit that one instead.`
  return status === 'archived' && !isDirect && `${key} is archived. A lead can bring it back.`
}
