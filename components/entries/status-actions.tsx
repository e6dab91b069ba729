'use client'

import { Archive, ArchiveRestore } from 'lucide-react'
import { useState, type ReactNode } from 'react'
import { toast } from 'sonner'
import { restoreEntriesAction } from '@/app/projects/[project]/library/actions'
import { toastError, useProjectAction } from '@/components/data/use-action'
import { useScreenCommands } from '@/components/keyboard/screen-commands'
import { ButtonKey } from '@/components/ui/badge'
import { Button } from '@/components/ui/button'
import { toastWithUndo } from '@/components/ui/undo-toast'
import type { EntryTarget } from '@/lib/knowledge/entries/entry-schemas'
import type { EntryStatus } from '@/lib/model/entry'
import { ArchiveDialog, nameOf } from './archive-dialog'

interface StatusActionsProps {
  entries: { key: string; version: number; status: EntryStatus }[]
  /** The key that archives. */
  shortcut?: string
  onDone?(): void
}

/** Archive and Restore, for one entry or a selection. */
export function StatusActions({ entries, shortcut, onDone }: StatusActionsProps): ReactNode {
  const [isAskingWhy, setIsAskingWhy] = useState(false)
  const targetsThatAre = (status: EntryStatus): EntryTarget[] =>
    entries
      .filter((entry) => entry.status === status)
      .map(({ key, version }) => ({ key, baseVersion: version }))
  const active = targetsThatAre('active')
  const archived = targetsThatAre('archived')

  const restore = useProjectAction(restoreEntriesAction, {
    onSuccess(_restored, { targets }) {
      toast(`Restored ${nameOf(targets)}`)
      onDone?.()
    },
    onError: toastError,
  })

  function onArchived(targets: EntryTarget[]): void {
    const undo = (): void => restore.mutate({ targets })
    if (targets.length > 0) toastWithUndo(`Archived ${nameOf(targets)}`, undo)
    setIsAskingWhy(false)
    onDone?.()
  }

  useScreenCommands([
    active.length > 0 && {
      label: `Archive ${nameOf(active)}…`,
      shortcut,
      run: () => setIsAskingWhy(true),
    },
    archived.length > 0 && {
      label: `Restore ${nameOf(archived)}`,
      run: () => restore.mutate({ targets: archived }),
    },
  ])

  const restoreButton = archived.length > 0 && (
    <Button isBusy={restore.isPending} onClick={() => restore.mutate({ targets: archived })}>
      <ArchiveRestore /> Restore
    </Button>
  )

  return (
    <>
      {/* One button turns into the other, and so keeps the focus. */}
      {active.length > 0 ? (
        <Button aria-keyshortcuts={shortcut} onClick={() => setIsAskingWhy(true)}>
          <Archive /> Archive {shortcut && <ButtonKey>{shortcut}</ButtonKey>}
        </Button>
      ) : (
        restoreButton
      )}
      {active.length > 0 && restoreButton}
      {isAskingWhy && active.length > 0 && (
        <ArchiveDialog
          targets={active}
          onArchived={onArchived}
          onClose={() => setIsAskingWhy(false)}
        />
      )}
    </>
  )
}
