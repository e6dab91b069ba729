import { Fragment, type ReactNode } from 'react'
import { SectionLabel } from '@/components/ui/page-header'
import { FORMATS } from '@/lib/formats/formats'

export function KnownFormats(): ReactNode {
  return (
    <section>
      <SectionLabel>What Cairn reads</SectionLabel>
      <dl className="grid gap-x-4 sm:grid-cols-[auto_minmax(0,1fr)] sm:gap-y-2">
        {FORMATS.map(({ name, label, description }) => (
          <Fragment key={name}>
            <dt className="font-medium max-sm:mt-2">{label}</dt>
            <dd className="wrap-anywhere text-muted">
              {description.split('`').map((part, at) =>
                at % 2 === 0 ? (
                  part
                ) : (
                  <code key={at} className="font-mono text-xs">
                    {part}
                  </code>
                ),
              )}
            </dd>
          </Fragment>
        ))}
      </dl>
    </section>
  )
}
