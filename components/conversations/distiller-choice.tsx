'use client'

import { Cloud, ShieldCheck } from 'lucide-react'
import type { ReactNode } from 'react'
import { Segmented } from '@/components/ui/segmented'
import type { ModelSummary } from '@/lib/language-model/model-settings'
import type { DistillerName } from '@/lib/model/conversation'

interface DistillerChoiceProps {
  model: ModelSummary | null
  value: DistillerName
  onChange(distiller: DistillerName): void
}

/** Stands beside everything that starts distilling, so that nobody sends text unawares. */
export function DistillerChoice({ model, value, onChange }: DistillerChoiceProps): ReactNode {
  const isSent = model !== null && value === 'model'
  const Icon = isSent ? Cloud : ShieldCheck
  return (
    <div className="flex flex-wrap items-center gap-x-3 gap-y-2">
      {model && (
        <Segmented
          label="Distiller"
          value={value}
          options={{ 'built-in': 'Built-in', model: 'Model' }}
          onChange={onChange}
        />
      )}
      <p
        role="status"
        className="flex min-w-0 flex-1 basis-56 gap-1.5 text-xs wrap-anywhere text-muted"
      >
        <Icon className="mt-px size-3.5 shrink-0" />
        {isSent
          ? `The text, with its secrets removed, and the nearest entries will be sent to ${model.name} at ${model.host}.`
          : 'The built-in distiller reads English, on this server. No text is sent anywhere.'}
      </p>
    </div>
  )
}
