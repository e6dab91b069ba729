import type { ReactNode } from 'react'
import { Button } from '@/components/ui/button'
import { Callout } from '@/components/ui/callout'
import { Field, Select } from '@/components/ui/field'
import { humanise } from '@/lib/core/wording'
import {
  COLUMN_FIELDS,
  COLUMN_LABELS,
  DATE_ORDERS,
  describeUnread,
  SAME_IDS_CHOICES,
  type Answers,
  type ColumnMapping,
  type ColumnQuestion,
  type DateQuestion,
  type Question,
  type SameIdsQuestion,
} from '@/lib/formats/questions'

interface QuestionProps<Asked> {
  question: Asked
  answers: Answers
  onAnswer(answers: Answers): void
}

/** What the files cannot settle by themselves. Each answer starts the dry run again. */
export function ImportQuestions({
  questions,
  ...props
}: Omit<QuestionProps<Question>, 'question'> & { questions: Question[] }): ReactNode {
  const tables = questions.filter((question) => question.type === 'columns')
  const dates = questions.find((question) => question.type === 'date-order')
  const namesakes = questions.filter((question) => question.type === 'same-ids')
  return (
    <>
      {(dates ?? props.answers.dateOrder) && <DateOrder question={dates} {...props} />}
      {namesakes.length > 0 && <SameIds question={namesakes} {...props} />}
      {tables.map((table) => (
        <Columns key={table.file} question={table} {...props} />
      ))}
    </>
  )
}

function SameIds({ question, answers, onAnswer }: QuestionProps<SameIdsQuestion[]>): ReactNode {
  return (
    <Callout
      tone={answers.sameIds ? 'neutral' : 'warn'}
      action={
        <Choices
          label="Issues with the same ids"
          choices={SAME_IDS_CHOICES}
          chosen={
            answers.sameIds ?? (question.every(({ isSure }) => isSure) ? 'keep-both' : undefined)
          }
          onChoose={(sameIds) => onAnswer({ ...answers, sameIds })}
        />
      }
    >
      The issues in {question.map(({ file }) => file).join(', ')} have the ids of ones that were
      imported before, but may be others.
    </Callout>
  )
}

function Choices<Choice extends string>({
  label,
  choices,
  chosen,
  onChoose,
}: {
  label: string
  choices: readonly Choice[]
  chosen: string | undefined
  onChoose(choice: Choice): void
}): ReactNode {
  return (
    <div role="group" aria-label={label} className="flex gap-2">
      {choices.map((choice) => (
        <Button
          key={choice}
          aria-pressed={choice === chosen}
          variant={choice === chosen ? 'primary' : 'secondary'}
          onClick={() => onChoose(choice)}
        >
          {humanise(choice)}
        </Button>
      ))}
    </div>
  )
}

function DateOrder({
  question,
  answers,
  onAnswer,
}: QuestionProps<DateQuestion | undefined>): ReactNode {
  return (
    <Callout
      tone={question ? 'warn' : 'neutral'}
      action={
        <Choices
          label="Order of dates"
          choices={DATE_ORDERS}
          chosen={answers.dateOrder}
          onChoose={(dateOrder) => onAnswer({ ...answers, dateOrder })}
        />
      }
    >
      {question
        ? `Does ${question.example}, in ${question.file}, have the day or the month first?`
        : 'Dates that can be read either way round are read like this.'}
    </Callout>
  )
}

function Columns({ question, answers, onAnswer }: QuestionProps<ColumnQuestion>): ReactNode {
  const { file, columns, isSure } = question
  const given = answers.columnsByFile?.[file]
  const mapping = { ...question.mapping, ...given }
  const choose = (change: ColumnMapping): void =>
    onAnswer({
      ...answers,
      columnsByFile: { ...answers.columnsByFile, [file]: { ...given, ...change } },
    })
  return (
    <details
      aria-label={`Columns of ${file}`}
      open={!isSure || given !== undefined}
      className="rounded-lg border"
    >
      <summary className="px-3 py-2 font-medium wrap-anywhere">
        {isSure ? `Columns of ${file}` : `Which column of ${file} is which?`}
        <span className="block text-xs font-normal text-muted">{describeUnread(question)}</span>
      </summary>
      <div className="grid gap-x-4 gap-y-3 border-t p-3 sm:grid-cols-3">
        {COLUMN_FIELDS.map((field) => (
          <Field
            key={field}
            label={COLUMN_LABELS[field]}
            hint={
              <span className="block h-4 truncate">
                {columns.find(({ header }) => header === mapping[field])?.example}
              </span>
            }
          >
            <Select
              value={mapping[field] ?? ''}
              onChange={({ target }) => choose({ [field]: target.value })}
            >
              <option value="">No column</option>
              {columns.map(({ header }) => (
                <option key={header} value={header}>
                  {header}
                </option>
              ))}
            </Select>
          </Field>
        ))}
      </div>
    </details>
  )
}
