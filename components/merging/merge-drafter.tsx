'use client'

import { useMutation } from '@tanstack/react-query'
import { Sparkles } from 'lucide-react'
import type { ReactNode } from 'react'
import { request } from '@/components/data/request'
import type { Draft } from '@/components/drafts/use-draft'
import { ContentDiff } from '@/components/entry-content/content-diff'
import type { EntryValues } from '@/components/entry-content/entry-values'
import { useProject } from '@/components/project/project-context'
import { Button } from '@/components/ui/button'
import { Callout } from '@/components/ui/callout'
import { counted } from '@/lib/core/wording'
import type { MergeDraft } from '@/lib/distill/model/draft-merge'
import type { ModelSummary } from '@/lib/language-model/model-settings'
import type { EntryContent } from '@/lib/model/entry'

interface MergeDrafterProps {
  model: ModelSummary
  content: EntryContent
  draft: Draft<EntryValues>
}

/** Has the model rewrite the united text as one. What is on screen changes only if the person takes it. */
export function MergeDrafter({ model, content, draft }: MergeDrafterProps): ReactNode {
  const { key: project } = useProject()
  const { mutate, reset, data, error, isPending } = useMutation({
    async mutationFn(): Promise<MergeDraft> {
      const init = { method: 'POST', body: JSON.stringify({ content }) }
      return (await request(project, 'merge-draft', {}, init)).json() as Promise<MergeDraft>
    },
  })

  if (!data) {
    return (
      <Callout
        tone={error ? 'bad' : 'neutral'}
        action={
          <Button isBusy={isPending} onClick={() => mutate()}>
            {!isPending && <Sparkles />} Draft the text
          </Button>
        }
      >
        {error?.message ??
          `A model can rewrite this as one text. It would be sent to ${model.name} at ${model.host}.`}
      </Callout>
    )
  }
  const { prose, usage } = data
  return (
    <section aria-label="The model’s draft" className="space-y-3 rounded-lg border p-4">
      <ContentDiff before={content} after={{ ...content, ...prose }} />
      <div className="flex flex-wrap items-center gap-2">
        <p className="mr-auto text-xs text-muted">
          {model.name} used {counted(usage.inputTokens + usage.outputTokens, 'token')}. Check that
          it lost no fact.
        </p>
        <Button variant="ghost" onClick={reset}>
          Discard
        </Button>
        <Button
          variant="primary"
          onClick={() => {
            draft.setMany(prose)
            reset()
          }}
        >
          Use this text
        </Button>
      </div>
    </section>
  )
}
