'use client'

import { useState, type ReactNode } from 'react'
import { toast } from 'sonner'
import { updateProjectAction } from '@/app/projects/[project]/settings/actions'
import { useProjectAction } from '@/components/data/use-action'
import { useProject } from '@/components/project/project-context'
import { Button } from '@/components/ui/button'
import { Field, Input, Select } from '@/components/ui/field'
import { Form, FormError } from '@/components/ui/form'
import { asPercent, thresholdAt } from '@/lib/model/chance'
import {
  labelOf,
  NUMBER_SETTINGS,
  type NumberSetting,
  type ProjectSettings,
} from '@/lib/model/project-settings'
import { USUAL_THRESHOLDS } from '@/lib/ranking/chance/weights'
import { ProjectAdministration } from './project-administration'
import { SettingsSection } from './settings-section'

type Name = keyof ProjectSettings | 'name'

interface Binding {
  value: string | number
  onChange(event: { target: { value: string } }): void
}

export function ProjectSettingsForm({ settings }: { settings: ProjectSettings }): ReactNode {
  const { key, name, can, user } = useProject()
  const stored = { name, ...settings }
  // Only what was touched is sent, and the rest follows the page, so nobody's change is undone.
  const [edits, setEdits] = useState<Partial<Record<Name, string>>>({})
  const { mutate, error, isPending } = useProjectAction(updateProjectAction, {
    onSuccess() {
      setEdits({})
      toast('Saved the settings')
    },
  })

  const bind = (field: Name): Binding => ({
    value: edits[field] ?? stored[field],
    onChange: ({ target }) => setEdits({ ...edits, [field]: target.value }),
  })

  function save(): void {
    const changes = Object.entries(edits)
      .map(([field, text]) => [field, field in NUMBER_SETTINGS ? Number(text) : text] as const)
      .filter(([field, value]) => value !== stored[field as Name])
    mutate({ ...Object.fromEntries(changes), seen: stored })
  }

  return (
    <SettingsSection
      id="limits"
      title="Project and limits"
      description="How much each output holds, and how its hits are ranked."
    >
      <Form className="space-y-4" onSubmit={save}>
        <fieldset disabled={!can['settings.manage']} className="grid gap-4 sm:grid-cols-2">
          <Field label={labelOf('name')} hint={`Its key is ${key}.`} error={error?.fields?.name}>
            <Input required {...bind('name')} />
          </Field>
          <Field label={labelOf('ranker')} hint="Classic ranks as Conductor, Worklog and Tiki do.">
            <Select {...bind('ranker')}>
              <option value="default">Default</option>
              <option value="classic">Classic</option>
            </Select>
          </Field>
          <Field
            label={labelOf('repositoryImport')}
            hint="What Cairn does when the repository’s knowledge files change."
          >
            <Select {...bind('repositoryImport')}>
              <option value="direct">Import it</option>
              <option value="review">Send it to Review</option>
              <option value="off">Leave it alone</option>
            </Select>
          </Field>
          {Object.entries(NUMBER_SETTINGS).map(([setting, { label, min, max }]) => (
            <Field
              key={setting}
              label={label}
              hint={hintFor(setting as NumberSetting, Number(bind(setting as Name).value))}
              error={error?.fields?.[setting]}
            >
              <Input type="number" required min={min} max={max} {...bind(setting as Name)} />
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

/** A strictness is easily taken for the chance itself, so its hint has the chance that results. */
function hintFor(setting: NumberSetting, value: number): string {
  const { min, max, initial } = NUMBER_SETTINGS[setting]
  const range = `From ${min} to ${max}; usually ${initial}.`
  if (value < min || value > max) return range
  const { entries, issues } = USUAL_THRESHOLDS
  const needed = (usual: number): string => asPercent(thresholdAt(usual, value))
  if (setting === 'entryStrictness')
    return `${range} Higher shows fewer. At ${value}, an entry needs a chance of ${needed(entries)}.`
  if (setting === 'issueStrictness')
    return `${range} Higher shows fewer. At ${value}, an issue needs a chance of up to ${needed(issues.brief)} in a brief, and ${needed(issues.report)} in a report.`
  return range
}
