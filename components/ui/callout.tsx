import { CircleAlert, CircleCheck, Info, TriangleAlert } from 'lucide-react'
import type { ReactNode } from 'react'
import { cn } from './cn'

const TONES = {
  neutral: { Icon: Info, box: 'bg-subtle', icon: 'text-muted' },
  good: { Icon: CircleCheck, box: 'border-good/25 bg-good-soft', icon: 'text-good' },
  warn: { Icon: TriangleAlert, box: 'border-warn/25 bg-warn-soft', icon: 'text-warn' },
  bad: { Icon: CircleAlert, box: 'border-bad/25 bg-bad-soft', icon: 'text-bad' },
}

interface CalloutProps {
  tone?: keyof typeof TONES
  action?: ReactNode
  className?: string
  children: ReactNode
}

export function Callout({
  tone = 'neutral',
  action,
  className,
  children,
}: CalloutProps): ReactNode {
  const { Icon, box, icon } = TONES[tone]
  return (
    <div
      role={tone === 'bad' ? 'alert' : 'status'}
      className={cn(
        'flex flex-wrap items-center gap-x-3 gap-y-2 rounded-lg border px-3 py-2',
        box,
        className,
      )}
    >
      <div className="flex min-w-0 flex-1 basis-56 gap-2.5">
        <Icon className={cn('mt-0.5 size-4 shrink-0', icon)} />
        <div className="min-w-0 flex-1 wrap-anywhere">{children}</div>
      </div>
      {action}
    </div>
  )
}
