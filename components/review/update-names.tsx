import { Replace } from 'lucide-react'
import { useState, type ReactNode } from 'react'
import { toast } from 'sonner'
import { revertEntryAction, updateEntryAction } from '@/app/projects/[project]/library/actions'
import { proposeAction } from '@/app/projects/[project]/review/actions'
import { toastError, useProjectAction } from '@/components/data/use-action'
import { ContentDiff } from '@/components/entry-content/content-diff'
import { useScreenCommands } from '@/components/keyboard/screen-commands'
import { useProject } from '@/components/project/project-context'
import { ButtonKey } from '@/components/ui/badge'
import { Button } from '@/components/ui/button'
import { Callout } from '@/components/ui/callout'
import { FormDialog } from '@/components/ui/form-dialog'
import { toastWithUndo } from '@/components/ui/undo-toast'
import type { Renaming } from '@/lib/knowledge/drift/prepare-renaming'
import type { EntryTarget } from '@/lib/knowledge/entries/entry-schemas'

interface UpdateNamesProps {
  entry: EntryTarget
  renaming: Renaming | null
}

/** Shows the prepared edit, and saves or proposes it like any other. */
export function UpdateNames({ entry, renaming }: UpdateNamesProps): ReactNode {
  const isDirect = useProject().can['entry.write']
  // What is saved is what was shown, whatever the page has read since.
  const [shown, setShown] = useState<(Renaming & { target: EntryTarget }) | null>(null)
  const close = (): void => setShown(null)
  const revert = useProjectAction(revertEntryAction, { onError: toastError })
  const update = useProjectAction(updateEntryAction, {
    onSuccess(saved, { baseVersion: toVersion }) {
      close()
      toastWithUndo(`Updated the names in ${saved.key}`, () =>
        revert.mutate({ ...saved, toVersion }),
      )
    },
  })
  const propose = useProjectAction(proposeAction, {
    onSuccess(key) {
      close()
      toast(`Proposed as ${key}`, { id: key })
    },
  })
  const state = isDirect ? update : propose

  function show(): void {
    state.reset()
    setShown(renaming && { ...renaming, target: entry })
  }

  function save({ target, after: content, reason }: NonNullable<typeof shown>): void {
    if (isDirect) update.mutate({ ...target, content, reason })
    else propose.mutate({ proposal: { action: 'update', targets: [target], content, reason } })
  }

  useScreenCommands([
    renaming && { label: `Update the names in ${entry.key}…`, shortcut: 'u', run: show },
  ])

  return (
    <>
      {renaming && (
        <Button aria-keyshortcuts="u" onClick={show}>
          <Replace /> Update the names <ButtonKey>u</ButtonKey>
        </Button>
      )}
      {shown && (
        <FormDialog
          title={`Update the names in ${shown.target.key}`}
          description="Only names change. Check that the advice holds for the code that has them now."
          submitLabel={isDirect ? 'Save' : 'Propose'}
          state={state}
          className="max-w-3xl"
          isSubmitFocused
          onSubmit={() => save(shown)}
          onClose={close}
        >
          {shown.left.length > 0 && (
            <Callout tone="warn">This does not update {shown.left.join(', ')}.</Callout>
          )}
          <ContentDiff before={shown.before} after={shown.after} />
        </FormDialog>
      )}
    </>
  )
}
