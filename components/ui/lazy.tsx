'use client'

import dynamic from 'next/dynamic'
import type { ReactNode } from 'react'
import { Skeleton } from './skeleton'

const loading = (): ReactNode => <Skeleton className="h-16" />

// The parser and the differ are large, so client components fetch them when they first show one.
export const LazyMarkdown = dynamic(async () => (await import('./markdown')).Markdown, { loading })
export const LazyTextDiff = dynamic(async () => (await import('./text-diff')).TextDiff, { loading })
