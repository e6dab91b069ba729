'use client'

import { Ellipsis, MoveRight, Pin, Plus, Undo2, X } from 'lucide-react'
import { useState, type ReactNode } from 'react'
import { toast } from 'sonner'
import {
  addAnchorAction,
  addPinAction,
  moveAnchorAction,
  removeAnchorAction,
  restoreAnchorAction,
} from '@/app/projects/[project]/library/actions'
import { toastError, useProjectAction } from '@/components/data/use-action'
import { useProject } from '@/components/project/project-context'
import { Button } from '@/components/ui/button'
import { Field, Input } from '@/components/ui/field'
import { FormDialog } from '@/components/ui/form-dialog'
import { Menu, MenuItem } from '@/components/ui/menu'
import { toastWithUndo } from '@/components/ui/undo-toast'
import type { SeenAnchor } from '@/lib/knowledge/anchors/anchor-schemas'

export function AddAnchorButton({ entryKey }: { entryKey: string }): ReactNode {
  const { can } = useProject()
  const [isOpen, setIsOpen] = useState(false)
  const add = useProjectAction(addAnchorAction, { onSuccess: () => setIsOpen(false) })
  if (!can['entry.write']) return null
  return (
    <>
      <Button
        onClick={() => {
          add.reset()
          setIsOpen(true)
        }}
      >
        <Plus /> Add an anchor
      </Button>
      {isOpen && (
        <FormDialog
          title={`Add an anchor to ${entryKey}`}
          description="The entry will need verifying if this code goes."
          submitLabel="Add"
          state={add}
          onSubmit={(value) => add.mutate({ key: entryKey, target: value('target') })}
          onClose={() => setIsOpen(false)}
        >
          <TargetField />
        </FormDialog>
      )}
    </>
  )
}

interface AnchorMenuProps {
  seen: SeenAnchor
  version: number
  /** Where it is, or last was. */
  place: string
  isRemoved: boolean
  mayPin: boolean
}

export function AnchorMenu({
  seen,
  version,
  place,
  isRemoved,
  mayPin,
}: AnchorMenuProps): ReactNode {
  const { can } = useProject()
  // As it was when the dialog opened, whatever the page has read since.
  const [moving, setMoving] = useState<SeenAnchor | null>(null)
  const move = useProjectAction(moveAnchorAction, {
    onSuccess: () => setMoving(null),
    onError(error) {
      if (error.code !== 'conflict') return
      setMoving(null)
      toastError(error)
    },
  })
  const restore = useProjectAction(restoreAnchorAction, { onError: toastError })
  const remove = useProjectAction(removeAnchorAction, {
    onSuccess: () => toastWithUndo(`Removed the anchor ${seen.name}`, () => restore.mutate(seen)),
    onError: toastError,
  })
  const pin = useProjectAction(addPinAction, {
    onSuccess: () => toast(`Pinned. ${seen.key} will be withheld when ${place} changes.`),
    onError: toastError,
  })
  const isLead = can['entry.write']
  const offersPin = mayPin && can['entry.verify']
  if (!isLead && !offersPin) return can['entry.verify'] && <span className="w-7 shrink-0" />

  return (
    <>
      <Menu
        trigger={
          <Button
            variant="ghost"
            size="icon"
            className="-my-0.5"
            aria-label={`Change the anchor ${seen.name}`}
          >
            <Ellipsis />
          </Button>
        }
      >
        {offersPin && (
          <MenuItem
            onSelect={() => pin.mutate({ key: seen.key, baseVersion: version, target: place })}
          >
            <Pin /> Pin: withhold if it changes
          </MenuItem>
        )}
        {isLead && isRemoved && (
          <MenuItem onSelect={() => restore.mutate(seen)}>
            <Undo2 /> Restore
          </MenuItem>
        )}
        {isLead && !isRemoved && (
          <>
            <MenuItem
              onSelect={() => {
                move.reset()
                setMoving(seen)
              }}
            >
              <MoveRight /> Move…
            </MenuItem>
            <MenuItem onSelect={() => remove.mutate(seen)}>
              <X /> Remove
            </MenuItem>
          </>
        )}
      </Menu>
      {moving && (
        <FormDialog
          title={`Move the anchor ${seen.name}`}
          description="Say which code the entry means by it. The entry’s text stays as it is."
          submitLabel="Move"
          state={move}
          onSubmit={(value) => move.mutate({ ...moving, target: value('target') })}
          onClose={() => setMoving(null)}
        >
          <TargetField place={place} />
        </FormDialog>
      )}
    </>
  )
}

function TargetField({ place }: { place?: string }): ReactNode {
  return (
    <Field label="File or definition" hint="Such as src/ledger.ts, or src/ledger.ts#Ledger.settle">
      <Input
        name="target"
        required
        defaultValue={place}
        autoComplete="off"
        spellCheck={false}
        className="font-mono"
      />
    </Field>
  )
}
