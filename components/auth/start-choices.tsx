'use client'

import { Compass, FolderGit2, type LucideIcon } from 'lucide-react'
import { useRouter } from 'next/navigation'
import { useState, type ReactNode } from 'react'
import { createProjectAction, loadSampleAction } from '@/app/(gate)/actions'
import { useAction } from '@/components/data/use-action'
import { paths } from '@/components/project/paths'
import { Button } from '@/components/ui/button'
import { Field, Input } from '@/components/ui/field'
import { Form, FormError } from '@/components/ui/form'
import { repositoryName } from '@/lib/model/repository-location'
import { suggestProjectKey } from '@/lib/projects/project-key'

const CARD = 'flex flex-col gap-4 rounded-xl border bg-surface p-6 shadow-xs'

export function StartChoices(): ReactNode {
  return (
    <div className="grid w-full gap-4 sm:grid-cols-2">
      <NewProjectCard />
      <SampleCard />
    </div>
  )
}

function NewProjectCard(): ReactNode {
  const router = useRouter()
  const [location, setLocation] = useState('')
  const repository = location.trim() || undefined
  const [typedName, setTypedName] = useState<string | null>(null)
  const name = typedName ?? repositoryName(location)
  const [typedKey, setTypedKey] = useState<string | null>(null)
  const key = typedKey ?? suggestProjectKey(name)
  const { mutate, error, isPending, isSuccess } = useAction(createProjectAction, {
    onSuccess: (created) => router.push(paths(created)[repository ? 'firstReading' : 'import']),
  })
  return (
    <Form className={CARD} onSubmit={() => mutate({ name, key, repository })}>
      <CardHeading icon={FolderGit2} title="Your own project">
        Start from any git repository, bring what you keep in Tiki, Conductor, Worklog or JSON
        Lines, or start empty.
      </CardHeading>
      <Field label="Git URL or path (optional)" error={error?.fields?.repository}>
        <Input
          placeholder="https://github.com/acme/shop.git"
          className="font-mono text-xs"
          value={location}
          onChange={(event) => setLocation(event.target.value)}
        />
      </Field>
      <div className="grid grid-cols-[3fr_2fr] gap-3">
        <Field label="Project name" error={error?.fields?.name}>
          <Input
            required
            placeholder="Web shop"
            value={name}
            onChange={(event) => setTypedName(event.target.value)}
          />
        </Field>
        <Field label="Key" error={error?.fields?.key}>
          <Input
            required
            placeholder="SHOP"
            className="font-mono"
            value={key}
            onChange={(event) => setTypedKey(event.target.value.toUpperCase())}
          />
        </Field>
      </div>
      <FormError failure={error} />
      <Button type="submit" variant="primary" size="medium" isBusy={isPending || isSuccess}>
        Create the project
      </Button>
    </Form>
  )
}

function SampleCard(): ReactNode {
  const router = useRouter()
  const { mutate, error, isPending, isSuccess } = useAction(loadSampleAction, {
    onSuccess: (key) => router.push(paths(key).home),
  })
  return (
    <div className={CARD}>
      <CardHeading icon={Compass} title="A sample">
        An invented online shop, with a year of entries, issues and history. Open an issue to see
        the advice that it would get, and change whatever you like.
      </CardHeading>
      <FormError failure={error} />
      <Button
        size="medium"
        className="mt-auto"
        isBusy={isPending || isSuccess}
        onClick={() => mutate()}
      >
        Explore a sample project
      </Button>
    </div>
  )
}

function CardHeading({
  icon: Icon,
  title,
  children,
}: {
  icon: LucideIcon
  title: string
  children: ReactNode
}): ReactNode {
  return (
    <div>
      <Icon className="mb-3 size-5 text-accent" />
      <h2 className="text-base font-semibold">{title}</h2>
      <p className="mt-1 text-muted">{children}</p>
    </div>
  )
}
