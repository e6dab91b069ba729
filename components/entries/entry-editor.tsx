'use client'

import { useRouter } from 'next/navigation'
import { useState, type ReactNode } from 'react'
import { toast } from 'sonner'
import { createEntryAction, updateEntryAction } from '@/app/projects/[project]/library/actions'
import { useProjectAction } from '@/components/data/use-action'
import { DraftForm } from '@/components/drafts/draft-form'
import { useDraft } from '@/components/drafts/use-draft'
import { DuplicateHint } from '@/components/merging/duplicate-hint'
import { usePropose } from '@/components/review/use-propose'
import { useProject } from '@/components/shell/project-context'
import { PlacementFields, type Placement } from '@/components/trust/placement-fields'
import { Callout } from '@/components/ui/callout'
import { Field, Input } from '@/components/ui/field'
import { SkeletonRows } from '@/components/ui/skeleton'
import { useIsHydrated } from '@/components/ui/use-is-hydrated'
import type { Collection } from '@/lib/collections/collection-model'
import { BLANK_CONTENT, type EntryContent } from '@/lib/entries/entry-model'
import { STARTING_CONFIDENCE } from '@/lib/trust/confidence'
import { EntryFields } from './entry-fields'
import { FIELD_LABELS } from './entry-labels'
import { toContent, toValues } from './entry-values'

interface EntryEditorProps {
  /** Absent for a new entry. */
  entry?: { key: string; version: number; lastEditor: string; content: EntryContent }
  /** Where a new entry can go. */
  collections?: Collection[]
}

/** Waits for the browser, where an earlier draft may be stored. */
export function EntryEditor(props: EntryEditorProps): ReactNode {
  return useIsHydrated() ? <Editor {...props} /> : <SkeletonRows count={6} />
}

/** A lead's changes are saved; anyone else's are proposed. */
function Editor({ entry, collections = [] }: EntryEditorProps): ReactNode {
  const router = useRouter()
  const { paths, can } = useProject()
  const isDirect = can['entry.write']
  const [reason, setReason] = useState('')
  const [placement, setPlacement] = useState<Placement>({
    collectionId: collections[0]?.id,
    confidence: STARTING_CONFIDENCE,
  })
  const saved = entry?.content ?? BLANK_CONTENT
  const draft = useDraft(`entry.${entry?.key ?? 'new'}`, {
    version: entry?.version ?? 0,
    values: toValues(saved),
  })
  const content = toContent(draft.values, saved)

  const handlers = {
    onSuccess({ key }: { key: string }): void {
      draft.forget()
      toast(`Saved ${key}`)
      router.replace(paths.entry(key))
    },
  }
  const create = useProjectAction(createEntryAction, handlers)
  const update = useProjectAction(updateEntryAction, handlers)
  const propose = usePropose(draft.forget)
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
      labels={FIELD_LABELS}
      lastEditor={entry?.lastEditor}
      saveLabel={!isDirect ? 'Propose' : entry ? 'Save' : 'Create entry'}
      save={save}
      onSave={onSave}
    >
      {!isDirect && (
        <Callout>This goes to a reviewer, and is served only once it is approved.</Callout>
      )}
      <EntryFields draft={draft} errors={save.error?.fields}>
        {!entry && <DuplicateHint content={content} />}
        {!entry && (
          <PlacementFields
            collections={collections}
            placement={placement}
            onChange={setPlacement}
          />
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
          <Input value={reason} onChange={(event) => setReason(event.target.value)} />
        </Field>
      )}
    </DraftForm>
  )
}
