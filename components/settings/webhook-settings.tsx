import { useState, type ComponentProps, type ReactNode } from 'react'
import { toast } from 'sonner'
import { setWebhookSecretAction } from '@/app/projects/[project]/settings/actions'
import { KeepFresh } from '@/components/data/keep-fresh'
import { useProjectAction } from '@/components/data/use-action'
import { useProject } from '@/components/project/project-context'
import { Badge } from '@/components/ui/badge'
import { Button } from '@/components/ui/button'
import { Callout } from '@/components/ui/callout'
import { CopyButton } from '@/components/ui/copy-button'
import { Disclosure } from '@/components/ui/disclosure'
import { Field, Input } from '@/components/ui/field'
import { Form, FormError } from '@/components/ui/form'
import { Time } from '@/components/ui/time'
import type { TrackerStatus } from '@/lib/issues/trackers/tracker-status'
import type { DeliveryStatus } from '@/lib/issues/trackers/webhooks/delivery'
import type { WebhookStatus } from '@/lib/issues/trackers/webhooks/webhook-settings'

interface WebhookProps {
  tracker: TrackerStatus
  origin: string
}

const STATUSES: Record<DeliveryStatus, ComponentProps<typeof Badge>> = {
  waiting: { children: 'Reading…' },
  read: { children: 'Read', tone: 'good' },
  ignored: { children: 'Nothing to read' },
  deferred: { children: 'Left to the next sync', tone: 'warn' },
}

export function WebhookSettings({ tracker, origin }: WebhookProps): ReactNode {
  const { can } = useProject()
  const { isSetUp, refusedAt, deliveries } = tracker.webhook
  return (
    <>
      {deliveries.some(({ status }) => status === 'waiting') && <KeepFresh />}
      {refusedAt && (
        <Callout tone="warn">
          A delivery had a wrong signature on <Time value={refusedAt} withTime />. Check that{' '}
          {tracker.label} and Cairn have the same secret.
        </Callout>
      )}
      <Disclosure label={isSetUp ? 'Webhook' : 'Webhook: not set up'}>
        {can['tracker.connect'] ? (
          <WebhookForm tracker={tracker} origin={origin} />
        ) : (
          !isSetUp && <p className="text-muted">An admin can set one up, for quicker changes.</p>
        )}
        {isSetUp && <Deliveries deliveries={deliveries} />}
      </Disclosure>
    </>
  )
}

function WebhookForm({ tracker: { id, label, webhook }, origin }: WebhookProps): ReactNode {
  const { instructions, secretFrom, isSetUp, path, secret, stamp } = webhook
  const [pasted, setPasted] = useState('')
  const save = useProjectAction(setWebhookSecretAction, {
    onSuccess() {
      setPasted('')
      toast('Saved the webhook’s secret')
    },
  })
  const isSure = (): boolean =>
    !isSetUp || confirm('Deliveries with the old secret will be refused. Go on?')

  return (
    <Form
      className="space-y-4"
      onSubmit={() => isSure() && save.mutate({ id, secret: pasted, seen: stamp })}
    >
      <p className="text-muted">
        With a webhook, a change shows in seconds. {label} must be able to reach this address.{' '}
        {instructions}
      </p>
      <Field label="Webhook address">
        <div className="flex items-center gap-2">
          <Input readOnly className="font-mono text-xs" value={origin + path} />
          <CopyButton name="address" text={origin + path}>
            Copy
          </CopyButton>
        </div>
      </Field>
      <Field label="Webhook secret" error={save.error?.fields?.secret}>
        <div className="flex items-center gap-2">
          {secretFrom === 'tracker' ? (
            <>
              <Input
                type="password"
                autoComplete="new-password"
                placeholder={isSetUp ? 'Stored. Paste another to replace it' : `From ${label}`}
                value={pasted}
                onChange={({ target }) => setPasted(target.value.trim())}
              />
              <Button type="submit" disabled={!pasted} isBusy={save.isPending}>
                Save secret
              </Button>
            </>
          ) : (
            <>
              <Input
                readOnly
                type="password"
                autoComplete="off"
                placeholder="None yet"
                value={secret ?? ''}
              />
              <CopyButton name="secret" text={secret ?? ''}>
                Copy
              </CopyButton>
              <Button type="submit" isBusy={save.isPending}>
                {isSetUp ? 'Replace' : 'Make a secret'}
              </Button>
            </>
          )}
        </div>
      </Field>
      <FormError failure={save.error} />
    </Form>
  )
}

function Deliveries({ deliveries }: Pick<WebhookStatus, 'deliveries'>): ReactNode {
  if (deliveries.length === 0) return <p className="text-muted">Nothing has been delivered yet.</p>
  return (
    <div className="space-y-1.5">
      <h3 className="font-medium">Last deliveries</h3>
      <ul aria-label="Last deliveries" className="divide-y rounded-md border text-xs">
        {deliveries.map(({ hash, event, issueKeys, status, receivedAt }) => (
          <li key={hash} className="flex flex-wrap items-center gap-x-3 gap-y-1 px-2.5 py-1.5">
            <span className="text-muted">
              <Time value={receivedAt} withTime />
            </span>
            <span className="min-w-0 flex-1 font-mono wrap-anywhere">
              {[event, ...issueKeys.map((key) => `issue ${key}`)].join(' · ')}
            </span>
            <Badge {...STATUSES[status]} />
          </li>
        ))}
      </ul>
    </div>
  )
}
