'use client'

import { FileUp } from 'lucide-react'
import { useRef, useState, type ReactNode } from 'react'
import { useDraft } from '@/components/drafts/use-draft'
import { fromInput, type PickedFile } from '@/components/import/pick-files'
import { Problems } from '@/components/import/problems'
import { useFileDrop } from '@/components/import/use-file-drop'
import { useImport } from '@/components/import/use-import'
import { Button } from '@/components/ui/button'
import { Callout } from '@/components/ui/callout'
import { cn } from '@/components/ui/cn'
import { Field, Textarea } from '@/components/ui/field'
import { Form } from '@/components/ui/form'
import { Skeleton } from '@/components/ui/skeleton'
import { useIsHydrated } from '@/components/ui/use-is-hydrated'
import { counted } from '@/lib/core/wording'
import type { ModelSummary } from '@/lib/language-model/model-settings'
import type { DistillerName } from '@/lib/model/conversation'
import type { ImportSummary } from '@/lib/transfer/importing/import-summary'
import { DistillerChoice } from './distiller-choice'

const NOTHING_PASTED = { version: 0, values: { text: '' } }

/** Waits for the browser, where an earlier paste may be stored. */
export function AddConversations({ model }: { model: ModelSummary | null }): ReactNode {
  return useIsHydrated() ? <AddForm model={model} /> : <Skeleton className="h-52" />
}

function AddForm({ model }: { model: ModelSummary | null }): ReactNode {
  const fileInput = useRef<HTMLInputElement>(null)
  const [chosen, setChosen] = useState<DistillerName>('built-in')
  const draft = useDraft('conversation', NOTHING_PASTED)
  const { start, reset, summary, error, isPending } = useImport()
  const distiller = model ? chosen : 'built-in'

  const send = (files: PickedFile[], onDone?: (summary: ImportSummary) => void): void =>
    start({ files, distiller, isDryRun: false, isForReview: false, answers: {} }, onDone)
  const { isOver, dropProps } = useFileDrop(send)

  function sendPasted(): void {
    const file = new File([draft.values.text], 'Pasted text')
    send(
      [{ file, path: file.name }],
      ({ conversationIds }) => conversationIds.length > 0 && draft.discard(),
    )
  }

  return (
    <section aria-label="Add conversations" className="space-y-3">
      <Form
        className={cn(
          'flex flex-col gap-3 rounded-xl border p-4',
          isOver && 'border-accent bg-accent-soft',
        )}
        onSubmit={() => !isPending && sendPasted()}
        {...dropProps}
      >
        <Field
          label="Paste a conversation, or drop files here"
          hint="A session of Claude Code, Codex, Gemini CLI, Aider or SpecStory, an export of ChatGPT or Claude.ai, chat as text, closed issues, or a retrospective. The keys and tokens that Cairn recognises are removed before anything is stored. A password in a sentence may not be."
        >
          <Textarea
            required
            placeholder={'User: The nightly job fails with…\nAssistant: The root cause is…'}
            className="max-h-64 min-h-20"
            {...draft.bind('text')}
          />
        </Field>
        <div className="flex flex-wrap items-center justify-end gap-2">
          <div className="min-w-0 flex-1 basis-72">
            <DistillerChoice model={model} value={distiller} onChange={setChosen} />
          </div>
          {isPending ? (
            <Button size="medium" variant="ghost" onClick={reset}>
              Cancel
            </Button>
          ) : (
            <Button size="medium" onClick={() => fileInput.current?.click()}>
              <FileUp /> Choose files
            </Button>
          )}
          <Button type="submit" size="medium" variant="primary" isBusy={isPending}>
            Distil
          </Button>
        </div>
        <input
          ref={fileInput}
          type="file"
          hidden
          multiple
          aria-label="Transcripts to distil"
          onChange={({ target }) => {
            if (target.files?.length) send(fromInput(target.files))
            target.value = ''
          }}
        />
      </Form>
      {error && <Callout tone="bad">{error.message}</Callout>}
      {summary && summary.conversationIds.length > 0 && (
        <Callout>{describeArrivals(summary, distiller)}</Callout>
      )}
      {summary && summary.problems.length > 0 && <Problems problems={summary.problems} />}
    </section>
  )
}

function describeArrivals(
  { conversations, conversationIds }: ImportSummary,
  distiller: DistillerName,
): string {
  const { created, updated, unchanged } = conversations
  const named = (count: number): string =>
    conversationIds.length === 1 ? conversationIds[0]! : counted(count, 'conversation')
  return [
    created > 0 && `Added ${named(created)}.`,
    updated > 0 && `${named(updated)} had changed, so only the new turns are distilled.`,
    unchanged > 0 && `Cairn has ${named(unchanged)} already, so that adds nothing.`,
    unchanged > 0 &&
      distiller === 'model' &&
      'To have the model read a known conversation, open it and choose “Distil again”.',
  ]
    .filter(Boolean)
    .join(' ')
}
