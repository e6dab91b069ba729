'use client'

import { useState, type ComponentProps, type ReactNode } from 'react'
import { FormDialog } from '@/components/ui/form-dialog'
import type { ModelSummary } from '@/lib/language-model/model-settings'
import type { DistillerName } from '@/lib/model/conversation'
import { DistillerChoice } from './distiller-choice'

type DistillDialogProps = Pick<
  ComponentProps<typeof FormDialog>,
  'title' | 'description' | 'state' | 'onClose'
> & {
  model: ModelSummary | null
  initial?: DistillerName
  submitLabel?: string
  onDistill(distiller: DistillerName): void
}

export function DistillDialog({
  model,
  initial = 'built-in',
  submitLabel = 'Distil',
  onDistill,
  ...dialog
}: DistillDialogProps): ReactNode {
  const [distiller, setDistiller] = useState(model ? initial : 'built-in')
  return (
    <FormDialog {...dialog} submitLabel={submitLabel} onSubmit={() => onDistill(distiller)}>
      <DistillerChoice model={model} value={distiller} onChange={setDistiller} />
    </FormDialog>
  )
}
