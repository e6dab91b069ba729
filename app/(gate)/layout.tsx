import type { ReactNode } from 'react'
import { Logo } from '@/components/ui/logo'

export default function GateLayout({ children }: LayoutProps<'/'>): ReactNode {
  return (
    <main className="mx-auto flex min-h-dvh max-w-3xl flex-col items-center px-4 pt-[12vh] pb-10">
      <Logo className="mb-5 size-9" />
      {children}
    </main>
  )
}
