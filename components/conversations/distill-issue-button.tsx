'use client'

import { Sparkles } from 'lucide-react'
import { useRouter } from 'next/navigation'
import { useState, type ReactNode } from 'react'
import { distillIssueAction } from '@/app/projects/[project]/conversations/actions'
import { useProjectAction } from '@/components/data/use-action'
import { useProject } from '@/components/project/project-context'
import { Button } from '@/components/ui/button'
import type { ModelSummary } from '@/lib/language-model/model-settings'
import { DistillDialog } from './distill-dialog'

export function DistillIssueButton({
  issue,
  model,
}: {
  issue: string
  model: ModelSummary | null
}): ReactNode {
  const router = useRouter()
  const { paths } = useProject()
  const [isOpen, setIsOpen] = useState(false)
  const distill = useProjectAction(distillIssueAction, {
    onSuccess: (key) => router.push(paths.conversation(key)),
  })
  return (
    <>
      <Button onClick={() => setIsOpen(true)}>
        <Sparkles /> Distil
      </Button>
      {isOpen && (
        <DistillDialog
          title={`Distil ${issue}`}
          description="Its description and comments are read, and what is worth keeping goes to Review."
          model={model}
          state={distill}
          onDistill={(distiller) => distill.mutate({ issue, distiller })}
          onClose={() => setIsOpen(false)}
        />
      )}
    </>
  )
}
