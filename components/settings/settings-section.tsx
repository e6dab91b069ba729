import type { ReactNode } from 'react'

interface SettingsSectionProps {
  id: string
  title: string
  description: string
  children: ReactNode
}

export function SettingsSection({
  id,
  title,
  description,
  children,
}: SettingsSectionProps): ReactNode {
  return (
    <section id={id} aria-label={title} className="scroll-mt-6">
      <h2 className="text-base font-semibold">{title}</h2>
      <p className="mt-0.5 mb-3 text-muted">{description}</p>
      <div className="divide-y rounded-lg border *:p-4">{children}</div>
    </section>
  )
}
