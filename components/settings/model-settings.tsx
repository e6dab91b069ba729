import type { ReactNode } from 'react'
import { Callout } from '@/components/ui/callout'
import { Properties, Property } from '@/components/ui/properties'
import type { ModelStatus } from '@/lib/search/describe-model'
import { SettingsSection } from './settings-section'

export function ModelSettings({ model }: { model: ModelStatus | null }): ReactNode {
  return (
    <SettingsSection
      id="model"
      title="Embedding model"
      description="It finds past work that means the same in other words. Whoever runs the server chooses it, with CAIRN_EMBEDDINGS."
    >
      {model ? (
        <div className="space-y-3">
          <Properties>
            <Property name="Model">{model.name}</Property>
            <Property name="Your text">
              {model.host
                ? `Entries, issues and drafts are sent to ${model.host}`
                : 'Stays on this server'}
            </Property>
            <Property name="Passages indexed">{model.vectors.toLocaleString('en')}</Property>
          </Properties>
          {model.failure && (
            <Callout tone="warn">{model.failure} Cairn tries again every minute.</Callout>
          )}
        </div>
      ) : (
        <p className="text-muted">Turned off, so hits are ranked by their words alone.</p>
      )}
    </SettingsSection>
  )
}
