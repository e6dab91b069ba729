'use client'

import { QueryClient, QueryClientProvider } from '@tanstack/react-query'
import { ThemeProvider } from 'next-themes'
import { useState, type ReactNode } from 'react'
import { Toaster } from 'sonner'
import { isAppError } from '@/lib/core/app-error'

const TOAST_CLASSES = {
  toast:
    'flex w-full items-center gap-2.5 rounded-lg border border-line-strong bg-raised px-3.5 py-3 font-sans text-sm text-ink shadow-lg',
  content: 'min-w-0 flex-1 wrap-anywhere',
  actionButton: 'shrink-0 font-medium text-accent hover:underline',
  error: '[&_svg]:text-bad',
  warning: '[&_svg]:text-warn',
}

export function Providers({ nonce, children }: { nonce?: string; children: ReactNode }): ReactNode {
  const [client] = useState(createQueryClient)
  return (
    <ThemeProvider attribute="class" nonce={nonce} disableTransitionOnChange>
      <QueryClientProvider client={client}>{children}</QueryClientProvider>
      <Toaster
        position="top-center"
        offset={12}
        duration={6000}
        toastOptions={{ unstyled: true, classNames: TOAST_CLASSES }}
      />
    </ThemeProvider>
  )
}

function createQueryClient(): QueryClient {
  return new QueryClient({
    defaultOptions: {
      // Cairn often runs on the same machine, which is reachable when the browser thinks it is offline.
      queries: {
        networkMode: 'always',
        staleTime: 2000,
        retry: (failures, error) => failures < 2 && isAppError(error, 'unavailable'),
      },
      mutations: { networkMode: 'always' },
    },
  })
}
