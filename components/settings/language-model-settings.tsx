'use client'

import { useState, type ReactNode } from 'react'
import { toast } from 'sonner'
import { removeModelAction, setModelAction } from '@/app/projects/[project]/settings/actions'
import { toastError, useProjectAction } from '@/components/data/use-action'
import { useProject } from '@/components/project/project-context'
import { Button } from '@/components/ui/button'
import { Callout } from '@/components/ui/callout'
import { Checkbox, Field, Input, Select } from '@/components/ui/field'
import { Form, FormError } from '@/components/ui/form'
import { Properties, Property } from '@/components/ui/properties'
import { counted } from '@/lib/core/wording'
import type { JudgingStatus } from '@/lib/language-model/judge'
import type { ModelSummary } from '@/lib/language-model/model-settings'
import {
  DEFAULT_HITS_PER_DAY,
  DEFAULT_TOKEN_CAP,
  PROVIDERS,
  type Provider,
} from '@/lib/language-model/providers'
import { SettingsSection } from './settings-section'

export function LanguageModelSettings({
  model,
  judging,
}: {
  model: ModelSummary | null
  judging: JudgingStatus | null
}): ReactNode {
  const { can } = useProject()
  return (
    <SettingsSection
      id="language-model"
      title="Language model"
      description="It can distil conversations and draft merges, when someone chooses it. It judges hits only if an admin allows that."
    >
      {judging?.failure && can['model.configure'] && (
        <Callout tone="warn" className="mb-4">
          A hit could not be judged: {judging.failure}
        </Callout>
      )}
      {can['model.configure'] ? (
        <ModelForm key={JSON.stringify(model)} model={model} judging={judging} />
      ) : model ? (
        <Properties>
          <Property name="Model">{model.name}</Property>
          <Property name="Text goes to">{model.host}</Property>
          <Property name="Cap">{counted(model.tokenCap, 'token')} for one run</Property>
          <Property name="Judges hits">
            {model.judgesHits ? 'Yes, so issues and their top entries are sent to it' : 'No'}
          </Property>
        </Properties>
      ) : (
        <p className="text-muted">
          There is none, so only the built-in distiller is offered. Only an admin can add one.
        </p>
      )}
    </SettingsSection>
  )
}

function ModelForm({
  model,
  judging,
}: {
  model: ModelSummary | null
  judging: JudgingStatus | null
}): ReactNode {
  const [provider, setProvider] = useState<Provider>(model?.provider ?? 'openai-compatible')
  const save = useProjectAction(setModelAction, { onSuccess: () => toast('Saved the model') })
  const remove = useProjectAction(removeModelAction, {
    onSuccess: () => toast('Removed the model'),
    onError: toastError,
  })
  const errors = save.error?.fields
  const { url, chunkTokens } = provider === model?.provider ? model : PROVIDERS[provider]
  const tokenCap = model?.tokenCap ?? DEFAULT_TOKEN_CAP

  return (
    <Form
      className="space-y-4"
      onSubmit={(value, form) =>
        save.mutate(
          {
            provider,
            url: value('url').trim(),
            name: value('name'),
            key: value('key'),
            chunkTokens: Number(value('chunkTokens')),
            tokenCap: Number(value('tokenCap')),
            judgesHits: value('judgesHits') === 'on',
            hitsPerDay: Number(value('hitsPerDay')),
            seen: model && { ...model },
          },
          { onSuccess: () => (form.querySelector<HTMLInputElement>('[name=key]')!.value = '') },
        )
      }
    >
      <div className="grid gap-4 sm:grid-cols-2">
        <Field label="Provider" hint="OpenAI-compatible covers Ollama and llama.cpp.">
          <Select value={provider} onChange={({ target }) => setProvider(target.value as Provider)}>
            {Object.entries(PROVIDERS).map(([name, { label }]) => (
              <option key={name} value={name}>
                {label}
              </option>
            ))}
          </Select>
        </Field>
        <Field label="Address" error={errors?.url}>
          <Input
            key={provider}
            name="url"
            required
            defaultValue={url}
            className="font-mono text-xs"
          />
        </Field>
        <Field label="Model’s name" error={errors?.name}>
          <Input name="name" required defaultValue={model?.name} className="font-mono text-xs" />
        </Field>
        <Field
          label="API key"
          hint="It is stored encrypted, and never shown again."
          error={errors?.key}
        >
          <Input
            name="key"
            type="password"
            autoComplete="new-password"
            placeholder={model?.hasKey ? 'Leave empty to keep it' : 'If the server needs one'}
          />
        </Field>
        <Field
          label="Tokens in a chunk"
          hint="Keep it under a third of the model’s context window."
          error={errors?.chunkTokens}
        >
          <Input
            key={provider}
            name="chunkTokens"
            type="number"
            required
            defaultValue={chunkTokens}
          />
        </Field>
        <Field label="Token cap" hint="For one run on one conversation." error={errors?.tokenCap}>
          <Input name="tokenCap" type="number" required defaultValue={tokenCap} />
        </Field>
        <div className="space-y-1.5">
          <Checkbox name="judgesHits" defaultChecked={model?.judgesHits}>
            Let it judge hits
          </Checkbox>
          <p className="text-xs text-muted">
            New and previewed issues are then sent to it with their top entries, and nobody is asked
            first. It writes no advice.
          </p>
        </div>
        <Field
          label="Hits in a day"
          hint={`The most that it is asked about.${judging ? ` Today: ${judging.askedToday}.` : ''}`}
          error={errors?.hitsPerDay}
        >
          <Input
            name="hitsPerDay"
            type="number"
            required
            defaultValue={model?.hitsPerDay ?? DEFAULT_HITS_PER_DAY}
          />
        </Field>
      </div>
      <FormError failure={save.error} />
      <div className="flex justify-end gap-2">
        {model && (
          <Button
            size="medium"
            variant="ghost"
            isBusy={remove.isPending}
            onClick={() => remove.mutate({})}
          >
            Remove model
          </Button>
        )}
        <Button type="submit" size="medium" isBusy={save.isPending}>
          {model ? 'Save model' : 'Add model'}
        </Button>
      </div>
    </Form>
  )
}
