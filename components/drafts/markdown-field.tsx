import { useState, type ReactNode } from 'react'
import { Field, Textarea } from '@/components/ui/field'
import { LazyMarkdown } from '@/components/ui/lazy'
import { Segmented } from '@/components/ui/segmented'

interface MarkdownFieldProps {
  label: string
  error?: string
  value: string
  onChange(event: { target: { value: string } }): void
}

export function MarkdownField({ label, error, value, onChange }: MarkdownFieldProps): ReactNode {
  const [view, setView] = useState<'write' | 'preview'>('write')
  const toggle = (
    <Segmented
      label="Editor view"
      value={view}
      options={{ write: 'Write', preview: 'Preview' }}
      onChange={setView}
    />
  )
  return (
    <Field label={label} error={error} aside={toggle}>
      {/* Hidden, not removed, so that undo still works after a look at the preview. */}
      <Textarea
        hidden={view === 'preview'}
        placeholder="Markdown"
        className="min-h-48 font-mono text-xs leading-5"
        value={value}
        onChange={onChange}
      />
      {view === 'preview' && (
        <div className="min-h-48 rounded-md border px-4 py-3">
          <LazyMarkdown>{value || '*Nothing to preview yet.*'}</LazyMarkdown>
        </div>
      )}
    </Field>
  )
}
