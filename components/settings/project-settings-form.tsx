'use client'

import type { ReactNode } from 'react'
import { toast } from 'sonner'
import { updateProjectAction } from '@/app/projects/[project]/settings/actions'
import { useProjectAction } from '@/components/data/use-action'
import { useProject } from '@/components/shell/project-context'
import { Button } from '@/components/ui/button'
import { Field, Input, Select } from '@/components/ui/field'
import { Form, FormError } from '@/components/ui/form'
import {
  NUMBER_SETTINGS,
  type ProjectSettings,
  type RepositoryImport,
} from '@/lib/projects/project-settings'
import type { Ranker } from '@/lib/ranking/hit'
import { ProjectAdministration } from './project-administration'
import { SettingsSection } from './settings-section'

export function ProjectSettingsForm({ settings }: { settings: ProjectSettings }): ReactNode {
  const { key, name, can, user } = useProject()
  const { mutate, error, isPending } = useProjectAction(updateProjectAction, {
    onSuccess: () => toast('Saved the settings'),
  })

  function save(value: (name: string) => string): void {
    const numbers = Object.keys(NUMBER_SETTINGS).map((setting) => [setting, Number(value(setting))])
    mutate({
      name: value('name'),
      ranker: value('ranker') as Ranker,
      repositoryImport: value('repositoryImport') as RepositoryImport,
      ...Object.fromEntries(numbers),
    })
  }

  return (
    <SettingsSection
      id="limits"
      title="Project and limits"
      description="How much an issue is told, and how it is chosen."
    >
      <Form className="space-y-4" onSubmit={save}>
        <fieldset disabled={!can['settings.manage']} className="grid gap-4 sm:grid-cols-2">
          <Field label="Project name" hint={`Its key is ${key}.`} error={error?.fields?.name}>
            <Input name="name" required defaultValue={name} />
          </Field>
          <Field label="Ranker" hint="Classic is each source tool’s own rule.">
            <Select name="ranker" defaultValue={settings.ranker}>
              <option value="default">Default</option>
              <option value="classic">Classic</option>
            </Select>
          </Field>
          <Field
            label="Knowledge in the repository"
            hint="What each check does with new and changed files."
          >
            <Select name="repositoryImport" defaultValue={settings.repositoryImport}>
              <option value="direct">Import it</option>
              <option value="review">Send it to Review</option>
              <option value="off">Leave it alone</option>
            </Select>
          </Field>
          {Object.entries(NUMBER_SETTINGS).map(([setting, { label, min, max, initial }]) => (
            <Field
              key={setting}
              label={label}
              hint={`From ${min} to ${max}; usually ${initial}.`}
              error={error?.fields?.[setting]}
            >
              <Input
                name={setting}
                type="number"
                required
                min={min}
                max={max}
                defaultValue={settings[setting as keyof ProjectSettings]}
              />
            </Field>
          ))}
        </fieldset>
        <FormError failure={error} />
        {can['settings.manage'] && (
          <div className="flex justify-end">
            <Button type="submit" variant="primary" isBusy={isPending}>
              Save settings
            </Button>
          </div>
        )}
      </Form>
      {user.isAdmin && <ProjectAdministration />}
    </SettingsSection>
  )
}
