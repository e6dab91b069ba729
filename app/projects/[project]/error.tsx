'use client'

import type { ReactNode } from 'react'
import { PageError, type PageErrorProps } from '@/components/ui/error-state'

export default function ProjectError(props: PageErrorProps): ReactNode {
  return <PageError {...props} />
}
