'use client'

import { useState, type ReactNode } from 'react'
import { useProject } from '@/components/project/project-context'
import { Button } from '@/components/ui/button'
import type { ProviderForm, TrackerStatus } from '@/lib/issues/trackers/tracker-status'
import { SettingsSection } from './settings-section'
import { TrackerConnection } from './tracker-connection'
import { TrackerForm } from './tracker-form'

export function TrackerSettings({
  trackers,
  forms,
  origin,
}: {
  trackers: TrackerStatus[]
  forms: ProviderForm[]
  origin: string
}): ReactNode {
  const { can } = useProject()
  const [adding, setAdding] = useState<ProviderForm | null>(null)
  return (
    <SettingsSection
      id="tracker"
      title="Issue trackers"
      description="Their issues are synced each minute, and you can publish on them. Every member can read what is synced."
    >
      {trackers.length > 0 && (
        <ul className="divide-y">
          {trackers.map((tracker) => (
            <TrackerConnection
              key={tracker.id}
              tracker={tracker}
              origin={origin}
              form={forms.find(({ provider }) => provider === tracker.provider)!}
            />
          ))}
        </ul>
      )}
      {!can['tracker.connect'] ? (
        trackers.length === 0 && (
          <p className="text-muted">No tracker is connected. Only an admin can connect one.</p>
        )
      ) : adding ? (
        <TrackerForm form={adding} onClose={() => setAdding(null)} />
      ) : (
        <div className="flex flex-wrap gap-2">
          {forms.map((form) => (
            <Button key={form.provider} onClick={() => setAdding(form)}>
              Add {form.label}
            </Button>
          ))}
        </div>
      )}
    </SettingsSection>
  )
}
