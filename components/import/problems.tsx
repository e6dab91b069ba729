import { useState, type ReactNode } from 'react'
import { Badge } from '@/components/ui/badge'
import { Button } from '@/components/ui/button'
import { LIST } from '@/components/ui/list-styles'
import { SectionLabel } from '@/components/ui/page-header'
import { counted } from '@/lib/core/wording'
import type { Problem } from '@/lib/formats/format'

const FIRST_PROBLEMS = 10

export function Problems({ problems }: { problems: Problem[] }): ReactNode {
  const unread = problems.filter(({ severity }) => severity === 'unread')
  const faults = problems.filter(({ severity }) => severity !== 'unread')
  return (
    <>
      {faults.length > 0 && (
        <ProblemList
          name="Problems"
          heading={counted(faults.length, 'problem')}
          problems={faults}
        />
      )}
      {unread.length > 0 && <ProblemList name="Not read" heading="Not read" problems={unread} />}
    </>
  )
}

function ProblemList({
  name,
  heading,
  problems,
}: {
  name: string
  heading: string
  problems: Problem[]
}): ReactNode {
  const [isWhole, setIsWhole] = useState(problems.length <= FIRST_PROBLEMS)
  return (
    <section aria-label={name} className="space-y-2">
      <SectionLabel>{heading}</SectionLabel>
      <ul className={LIST}>
        {(isWhole ? problems : problems.slice(0, FIRST_PROBLEMS)).map(
          ({ file, line, severity, message }, at) => (
            <li key={at} className="flex gap-2.5">
              {severity !== 'unread' && (
                <Badge tone={severity === 'error' ? 'bad' : 'warn'}>
                  {severity === 'error' ? 'Refused' : 'Warning'}
                </Badge>
              )}
              <div className="min-w-0 wrap-anywhere">
                <p>{message}</p>
                <p className="font-mono text-xs text-muted">
                  {severity === 'unread' ? file : `${file}, line ${line}`}
                </p>
              </div>
            </li>
          ),
        )}
      </ul>
      {!isWhole && <Button onClick={() => setIsWhole(true)}>Show all</Button>}
    </section>
  )
}
