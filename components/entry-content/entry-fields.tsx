import type { ReactNode } from 'react'
import { MarkdownField } from '@/components/drafts/markdown-field'
import type { Draft } from '@/components/drafts/use-draft'
import { Field, Input, Select, Textarea } from '@/components/ui/field'
import { ENTRY_KINDS, type ContentField } from '@/lib/model/entry'
import { ConditionsField } from './conditions-field'
import { FIELD_LABELS, KINDS } from './entry-labels'
import type { EntryValues } from './entry-values'

const CODE = 'font-mono text-xs leading-5'
const FOLLOWS_TEXT = 'Derived from the text on saving, unless you rewrite it.'

interface EntryFieldsProps {
  draft: Draft<EntryValues>
  /** The fields that follow the text. */
  derived?: ContentField[]
  errors?: Record<string, string>
  /** Goes under the title, kind and category. */
  children?: ReactNode
}

export function EntryFields({
  draft,
  derived = [],
  errors,
  children,
}: EntryFieldsProps): ReactNode {
  const { bind, values, base } = draft
  const about = (
    field: ContentField,
    hint?: string,
  ): { label: string; hint?: string; error?: string } => ({
    label: FIELD_LABELS[field],
    hint: derived.includes(field) && values[field] === base.values[field] ? FOLLOWS_TEXT : hint,
    error: errors?.[field],
  })

  return (
    <>
      <Field {...about('title')}>
        <Input autoFocus required className="h-9 text-base font-medium" {...bind('title')} />
      </Field>
      <div className="grid gap-5 sm:grid-cols-2">
        <Field {...about('kind')}>
          <Select {...bind('kind')}>
            {ENTRY_KINDS.map((kind) => (
              <option key={kind} value={kind}>
                {KINDS[kind].label}
              </option>
            ))}
          </Select>
        </Field>
        <Field {...about('category')}>
          <Input placeholder="Such as API, UI or Testing" {...bind('category')} />
        </Field>
      </div>
      {children}
      <Field {...about('summary')}>
        <Textarea {...bind('summary')} />
      </Field>
      <Field
        {...about(
          'guidance',
          'What to do, or not to do. Briefs quote it, so it should stand alone.',
        )}
      >
        <Textarea {...bind('guidance')} />
      </Field>
      {(values.kind === 'error' || base.values.signature || values.signature) && (
        <Field {...about('signature')} hint="The message by which it is recognised.">
          <Textarea className={CODE} {...bind('signature')} />
        </Field>
      )}
      <MarkdownField {...about('body')} {...bind('body')} />
      <Field {...about('keywords', 'Separated by commas.')}>
        <Input {...bind('keywords')} />
      </Field>
      <div className="grid gap-5 sm:grid-cols-2">
        <Field {...about('appliesWhen')}>
          <Textarea {...bind('appliesWhen')} />
        </Field>
        <Field {...about('files')}>
          <Textarea placeholder="One path on each line" className={CODE} {...bind('files')} />
        </Field>
        <Field {...about('validityScope')}>
          <Textarea placeholder="An area, or a range of versions" {...bind('validityScope')} />
        </Field>
        <Field {...about('invalidatedWhen')}>
          <Textarea placeholder="What would make it wrong" {...bind('invalidatedWhen')} />
        </Field>
      </div>
      <ConditionsField
        error={errors?.conditions}
        value={values.conditions}
        onChange={(text) => draft.set('conditions', text)}
      />
      <Field {...about('snippet')}>
        <Textarea className={CODE} spellCheck={false} {...bind('snippet')} />
      </Field>
    </>
  )
}
