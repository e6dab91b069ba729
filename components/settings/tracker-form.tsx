import { useState, type ReactNode } from 'react'
import { connectTrackerAction, testTrackerAction } from '@/app/projects/[project]/settings/actions'
import { useProjectAction } from '@/components/data/use-action'
import { Button } from '@/components/ui/button'
import { Callout } from '@/components/ui/callout'
import { Checkbox, Field, Input } from '@/components/ui/field'
import { Form, FormError } from '@/components/ui/form'
import type { ProviderForm, TrackerStatus } from '@/lib/issues/trackers/tracker-status'

interface TrackerFormProps {
  form: ProviderForm
  /** The connection to change. */
  tracker?: TrackerStatus
  onClose(): void
}

/** Draws the fields that a provider describes. */
export function TrackerForm({ form, tracker, onClose }: TrackerFormProps): ReactNode {
  const { provider, label, fields } = form
  const [seen] = useState(tracker?.stamp ?? '')
  const [values, setValues] = useState<Record<string, unknown>>({ ...tracker?.settings })
  const test = useProjectAction(testTrackerAction)
  const connect = useProjectAction(connectTrackerAction, { onSuccess: onClose })
  const error = connect.error ?? test.error
  const input = { ...values, provider, id: tracker?.id }

  function change(name: string, value: string | boolean): void {
    setValues({ ...values, [name]: value })
    test.reset()
    connect.reset()
  }

  return (
    <Form className="space-y-4" onSubmit={() => connect.mutate({ ...input, seen })}>
      <div className="grid gap-4 sm:grid-cols-2">
        {fields.map(({ name, label, type, hint, placeholder, isRequired }) =>
          type === 'checkbox' ? (
            <div key={name} className="sm:col-span-2">
              <Checkbox
                checked={Boolean(values[name])}
                onChange={({ target }) => change(name, target.checked)}
              >
                {label}
              </Checkbox>
              {hint && <p className="text-xs text-muted">{hint}</p>}
            </div>
          ) : (
            <Field
              key={name}
              label={label}
              hint={hint}
              error={error?.fields?.[name]}
              className={type === 'password' ? 'sm:col-span-2' : undefined}
            >
              <Input
                type={type}
                required={isRequired && !(tracker && type === 'password')}
                autoComplete={type === 'password' ? 'new-password' : 'off'}
                placeholder={
                  tracker && type === 'password' ? 'Leave empty to keep it' : placeholder
                }
                className="font-mono text-xs"
                value={String(values[name] ?? '')}
                onChange={({ target }) => change(name, target.value)}
              />
            </Field>
          ),
        )}
      </div>
      <FormError failure={error} />
      {test.data && (
        <Callout tone={test.data.isPublic ? 'warn' : 'good'}>
          Reached {test.data.name} as {test.data.account}. What Cairn publishes will be visible to{' '}
          {test.data.audience}.
        </Callout>
      )}
      <div className="flex flex-wrap justify-end gap-2">
        <Button size="medium" variant="ghost" onClick={onClose}>
          Cancel
        </Button>
        <Button size="medium" isBusy={test.isPending} onClick={() => test.mutate(input)}>
          Test connection
        </Button>
        <Button type="submit" size="medium" isBusy={connect.isPending}>
          {tracker ? 'Save connection' : `Connect ${label}`}
        </Button>
      </div>
    </Form>
  )
}
