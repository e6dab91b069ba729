import type { ReactNode } from 'react'
import { Button } from '@/components/ui/button'
import { Callout } from '@/components/ui/callout'
import { Field, Select } from '@/components/ui/field'
import { humanise } from '@/lib/core/wording'
import {
  COLUMN_FIELDS,
  COLUMN_LABELS,
  DATE_ORDERS,
  type Answers,
  type ColumnQuestion,
  type DateQuestion,
  type Question,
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
  const table = tables.find(({ isSure }) => !isSure) ?? tables[0]
  const dates = questions.find((question) => question.type === 'date-order')
  return (
    <>
      {(dates ?? props.answers.dateOrder) && <DateOrder question={dates} {...props} />}
      {table && <Columns question={table} {...props} />}
    </>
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
        <div role="group" aria-label="Order of dates" className="flex gap-2">
          {DATE_ORDERS.map((dateOrder) => (
            <Button
              key={dateOrder}
              aria-pressed={dateOrder === answers.dateOrder}
              variant={dateOrder === answers.dateOrder ? 'primary' : 'secondary'}
              onClick={() => onAnswer({ ...answers, dateOrder })}
            >
              {humanise(dateOrder)}
            </Button>
          ))}
        </div>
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
  const mapping = { ...question.mapping, ...answers.columns }
  return (
    <details open={!isSure || answers.columns !== undefined} className="rounded-lg border">
      <summary className="px-3 py-2 font-medium wrap-anywhere">
        {isSure ? `Columns of ${file}` : `Which column of ${file} is which?`}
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
              onChange={({ target }) =>
                onAnswer({ ...answers, columns: { ...answers.columns, [field]: target.value } })
              }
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
