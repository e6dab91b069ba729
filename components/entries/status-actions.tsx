'use client'

import { Archive, ArchiveRestore } from 'lucide-react'
import { useRouter } from 'next/navigation'
import { useState, type ReactNode } from 'react'
import { toast } from 'sonner'
import {
  archiveEntriesAction,
  restoreEntriesAction,
} from '@/app/projects/[project]/library/actions'
import { toastError, useProjectAction } from '@/components/data/use-action'
import { Button } from '@/components/ui/button'
import { Dialog, DialogBody, DialogFooter } from '@/components/ui/dialog'
import { Field, Input } from '@/components/ui/field'
import { Form, FormError } from '@/components/ui/form'
import { counted } from '@/lib/core/wording'
import type { EntryStatus } from '@/lib/entries/entry-model'
import type { EntryTarget } from '@/lib/entries/entry-schemas'

interface StatusActionsProps {
  entries: { key: string; version: number; status: EntryStatus }[]
  onDone?(): void
}

/** Archive and Restore, for one entry or a selection. */
export function StatusActions({ entries, onDone }: StatusActionsProps): ReactNode {
  const router = useRouter()
  const [isAskingWhy, setIsAskingWhy] = useState(false)
  const targetsThatAre = (status: EntryStatus): EntryTarget[] =>
    entries
      .filter((entry) => entry.status === status)
      .map(({ key, version }) => ({ key, baseVersion: version }))
  const [active, archived] = [targetsThatAre('active'), targetsThatAre('archived')]

  const restore = useProjectAction(restoreEntriesAction, {
    onSuccess(_restored, { targets }) {
      toast(`Restored ${nameOf(targets)}`)
      onDone?.()
    },
    onError(error) {
      toastError(error)
      router.refresh()
    },
  })
  const archive = useProjectAction(archiveEntriesAction, {
    onSuccess(targets, input) {
      const undo = { label: 'Undo', onClick: () => restore.mutate({ targets }) }
      toast(`Archived ${nameOf(input.targets)}`, { action: targets.length > 0 ? undo : undefined })
      setIsAskingWhy(false)
      onDone?.()
    },
    onError: () => router.refresh(),
  })

  const restoreButton = archived.length > 0 && (
    <Button isBusy={restore.isPending} onClick={() => restore.mutate({ targets: archived })}>
      <ArchiveRestore /> Restore
    </Button>
  )

  return (
    <>
      {/* One button turns into the other, and so keeps the focus. */}
      {active.length > 0 ? (
        <Button onClick={() => setIsAskingWhy(true)}>
          <Archive /> Archive
        </Button>
      ) : (
        restoreButton
      )}
      {active.length > 0 && restoreButton}
      {isAskingWhy && active.length > 0 && (
        <Dialog
          title={`Archive ${nameOf(active)}`}
          description="An archived entry is never served. It keeps its history, and can be restored."
          onClose={() => setIsAskingWhy(false)}
        >
          <Form
            onSubmit={(value) =>
              archive.mutate({
                targets: active,
                reason: value('reason'),
                supersededBy: value('supersededBy'),
              })
            }
          >
            <DialogBody>
              <Field label="Reason" error={archive.error?.fields?.reason}>
                <Input name="reason" placeholder="Why it no longer applies" autoComplete="off" />
              </Field>
              <Field
                label="Superseded by"
                hint="Optional: the id of the entry that replaces it."
                error={archive.error?.fields?.supersededBy}
              >
                <Input
                  name="supersededBy"
                  placeholder="K012"
                  className="w-28 font-mono"
                  autoComplete="off"
                />
              </Field>
              <FormError failure={archive.error} />
            </DialogBody>
            <DialogFooter>
              <Button variant="ghost" onClick={() => setIsAskingWhy(false)}>
                Cancel
              </Button>
              <Button type="submit" variant="primary" isBusy={archive.isPending}>
                Archive
              </Button>
            </DialogFooter>
          </Form>
        </Dialog>
      )}
    </>
  )
}

function nameOf(targets: EntryTarget[]): string {
  return targets.length === 1 ? targets[0]!.key : counted(targets.length, 'entry', 'entries')
}
