'use client'

import { useRouter } from 'next/navigation'
import { useState, type ReactNode } from 'react'
import { toast } from 'sonner'
import { createEntryAction, updateEntryAction } from '@/app/projects/[project]/library/actions'
import { useProjectAction } from '@/components/data/use-action'
import { DraftForm } from '@/components/drafts/draft-form'
import { useDraft } from '@/components/drafts/use-draft'
import { useProject } from '@/components/shell/project-context'
import { Field, Input } from '@/components/ui/field'
import { SkeletonRows } from '@/components/ui/skeleton'
import { useIsHydrated } from '@/components/ui/use-is-hydrated'
import { BLANK_CONTENT, type EntryContent } from '@/lib/entries/entry-model'
import { EntryFields } from './entry-fields'
import { FIELD_LABELS } from './entry-labels'
import { toContent, toValues } from './entry-values'

interface EntryEditorProps {
  /** Absent for a new entry. */
  entry?: { key: string; version: number; lastEditor: string; content: EntryContent }
}

/** Waits for the browser, where an earlier draft may be stored. */
export function EntryEditor(props: EntryEditorProps): ReactNode {
  return useIsHydrated() ? <Editor {...props} /> : <SkeletonRows count={6} />
}

function Editor({ entry }: EntryEditorProps): ReactNode {
  const router = useRouter()
  const { paths } = useProject()
  const [reason, setReason] = useState('')
  const saved = entry?.content ?? BLANK_CONTENT
  const draft = useDraft(`entry.${entry?.key ?? 'new'}`, {
    version: entry?.version ?? 0,
    values: toValues(saved),
  })

  function onSuccess({ key }: { key: string }): void {
    draft.forget()
    toast(`Saved ${key}`)
    router.replace(paths.entry(key))
  }
  const create = useProjectAction(createEntryAction, { onSuccess })
  const update = useProjectAction(updateEntryAction, {
    onSuccess,
    // Fetching the newer version is what brings up the conflict.
    onError: (error) => error.code === 'conflict' && router.refresh(),
  })
  const save = entry ? update : create

  function onSave(): void {
    const content = toContent(draft.values, saved)
    if (entry) update.mutate({ key: entry.key, baseVersion: draft.base.version, content, reason })
    else create.mutate(content)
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
      saveLabel={entry ? 'Save' : 'Create entry'}
      save={save}
      onSave={onSave}
    >
      <EntryFields draft={draft} errors={save.error?.fields} />
      {entry && (
        <Field
          label="Reason for this change"
          hint="Optional. It is shown in the history."
          error={save.error?.fields?.reason}
          className="border-t pt-5"
        >
          <Input value={reason} onChange={(event) => setReason(event.target.value)} />
        </Field>
      )}
    </DraftForm>
  )
}
