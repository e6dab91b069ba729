'use client'

import { useQuery } from '@tanstack/react-query'
import { useState, type ReactNode } from 'react'
import { toast } from 'sonner'
import { turnRuleOffAction, turnRuleOnAction } from '@/app/projects/[project]/triage/actions'
import { queries } from '@/components/data/queries'
import { toastError, useProjectAction } from '@/components/data/use-action'
import { useProject } from '@/components/project/project-context'
import { SettingsSection } from '@/components/settings/settings-section'
import { Button } from '@/components/ui/button'
import { Callout } from '@/components/ui/callout'
import { Checkbox, Field, Input } from '@/components/ui/field'
import { Form } from '@/components/ui/form'
import { Time } from '@/components/ui/time'
import { RULE_CHANCE, TRIAL_ISSUES, type Rule, type RuleAction } from '@/lib/model/triage'
import type { ActiveRule } from '@/lib/workflows/triage/rules'
import { TrialResults } from './trial-results'

const TEXTS: Record<RuleAction, { title: string; description: string }> = {
  publish: {
    title: 'Publish without asking',
    description:
      'Cairn publishes one report or brief on each issue that is opened from now on, if it is sure enough. It never closes or labels an issue, and anyone who can publish can revert it.',
  },
  distil: {
    title: 'Distil closed issues',
    description:
      'The built-in distiller reads each issue that is closed from now on. What it finds waits in Review.',
  },
}
const LIST_HINT = 'Separated by commas.'

interface RuleFormProps {
  action: RuleAction
  active: ActiveRule | null
}

/** A rule can be turned on only as it was tried. */
export function RuleForm({ action, active }: RuleFormProps): ReactNode {
  const { key: project, can } = useProject()
  const [tried, setTried] = useState<Rule | null>(null)
  const trial = useQuery({
    ...queries.ruleTrial(project, tried!),
    enabled: tried !== null,
    refetchOnWindowFocus: false,
  })
  const done = (message: string) => (): void => {
    setTried(null)
    toast(message)
  }
  const turnOn = useProjectAction(turnRuleOnAction, {
    onSuccess: done('The rule is on'),
    onError: toastError,
  })
  const turnOff = useProjectAction(turnRuleOffAction, {
    onSuccess: done('The rule is off'),
    onError: toastError,
  })
  const seen = active?.since ?? null
  const isLead = can['settings.manage']

  return (
    <SettingsSection id={action} {...TEXTS[action]}>
      <div className="flex flex-wrap items-center justify-between gap-2">
        <p role="status">
          {active ? (
            <>
              <strong className="font-medium">On</strong> since <Time value={active.since} />, by{' '}
              {active.actorName}.
            </>
          ) : (
            <strong className="font-medium">Off.</strong>
          )}{' '}
          {!isLead && <span className="text-muted">Only a lead can change it.</span>}
        </p>
        {active && isLead && (
          <Button isBusy={turnOff.isPending} onClick={() => turnOff.mutate({ action, seen })}>
            Turn off
          </Button>
        )}
      </div>
      {(active || isLead) && (
        <Form
          key={seen?.getTime()}
          className="space-y-4"
          onChange={() => setTried(null)}
          onSubmit={(value) => setTried(ruleFrom(action, value))}
        >
          <fieldset disabled={!isLead} className="grid gap-4 sm:grid-cols-2">
            <Field label="With any of these labels" hint={LIST_HINT}>
              <Input name="labels" defaultValue={active?.labels.join(', ')} />
            </Field>
            <Field label="Or of these types" hint="With neither, it is for every issue.">
              <Input name="types" defaultValue={active?.types.join(', ')} />
            </Field>
            {action === 'publish' && <PublishingFields active={active} />}
          </fieldset>
          {trial.error && <Callout tone="bad">{trial.error.message}</Callout>}
          {isLead && (
            <div className="flex justify-end">
              <Button type="submit" isBusy={trial.isLoading}>
                Try it on the last {TRIAL_ISSUES} issues
              </Button>
            </div>
          )}
        </Form>
      )}
      {tried && trial.data && (
        <TrialResults trials={trial.data}>
          <Button
            variant="primary"
            isBusy={turnOn.isPending}
            onClick={() => turnOn.mutate({ rule: tried, seen })}
          >
            {active ? 'Change the rule' : 'Turn on'}
          </Button>
        </TrialResults>
      )}
    </SettingsSection>
  )
}

function PublishingFields({ active }: Pick<RuleFormProps, 'active'>): ReactNode {
  const { least, most, usual } = RULE_CHANCE
  return (
    <>
      <Field label="Least chance of the best hit, in %" hint={`From ${least} to ${most}.`}>
        <Input
          name="leastChance"
          type="number"
          required
          min={least}
          max={most}
          defaultValue={active?.leastChance ?? usual}
        />
      </Field>
      <div className="sm:col-span-2">
        <Checkbox name="allowsPublic" defaultChecked={active?.allowsPublic}>
          Also where outsiders can read it: a public repository, or a service desk’s customers
        </Checkbox>
      </div>
    </>
  )
}

function ruleFrom(action: RuleAction, value: (name: string) => string): Rule {
  const list = (name: string): string[] =>
    value(name)
      .split(',')
      .flatMap((item) => item.trim() || [])
  return {
    action,
    labels: list('labels'),
    types: list('types'),
    leastChance: Number(value('leastChance')) || RULE_CHANCE.usual,
    allowsPublic: value('allowsPublic') !== '',
  }
}
