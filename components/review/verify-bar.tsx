'use client'

import { Pencil, ShieldCheck } from 'lucide-react'
import type { ReactNode } from 'react'
import { toast } from 'sonner'
import { verifyAction } from '@/app/projects/[project]/review/actions'
import { toastError, useProjectAction } from '@/components/data/use-action'
import { StatusActions } from '@/components/entries/status-actions'
import { useScreenCommands } from '@/components/keyboard/screen-commands'
import { ShortcutLink } from '@/components/keyboard/shortcut-link'
import { QUEUE } from '@/components/lists/queue-styles'
import { useQueueSteps } from '@/components/lists/use-queue-steps'
import { useProject } from '@/components/project/project-context'
import { ButtonKey } from '@/components/ui/badge'
import { Button } from '@/components/ui/button'
import type { Renaming } from '@/lib/knowledge/drift/prepare-renaming'
import { UpdateNames } from './update-names'

interface VerifyBarProps {
  entry: { key: string; version: number }
  commit?: string
  /** Absent if it is served. */
  doubt?: string
  /** The names that are shown as drifted. */
  drift: string[]
  renaming: Renaming | null
  queueKeys: string[]
}

export function VerifyBar({
  entry,
  commit,
  doubt,
  drift,
  renaming,
  queueKeys,
}: VerifyBarProps): ReactNode {
  const { can, paths } = useProject()
  const verify = useProjectAction(verifyAction, {
    onSuccess: ({ key }) => toast(`Verified ${key}.${doubt ? ' It is served again.' : ''}`),
    onError: toastError,
  })
  const confirm = (): void =>
    verify.mutate({ key: entry.key, baseVersion: entry.version, commit, doubt, drift })
  useQueueSteps(queueKeys, entry.key, paths.verifyEntry)
  const mayVerify = can['entry.verify'] && !verify.isPending
  useScreenCommands([
    mayVerify && { label: `Verify ${entry.key} as still true`, shortcut: 'v', run: confirm },
  ])
  if (!can['entry.propose']) return null

  return (
    <div className={`${QUEUE.bar} justify-end`}>
      <StatusActions entries={[{ ...entry, status: 'active' }]} shortcut="a" />
      <ShortcutLink href={paths.editEntry(entry.key)} shortcut="e" command={`Edit ${entry.key}`}>
        <Pencil /> Edit <ButtonKey>e</ButtonKey>
      </ShortcutLink>
      <UpdateNames entry={{ key: entry.key, baseVersion: entry.version }} renaming={renaming} />
      {can['entry.verify'] && (
        <Button variant="primary" aria-keyshortcuts="v" isBusy={verify.isPending} onClick={confirm}>
          <ShieldCheck /> Still true <ButtonKey>v</ButtonKey>
        </Button>
      )}
    </div>
  )
}
