import { useMutation, useQueryClient } from '@tanstack/react-query'
import { useRouter } from 'next/navigation'
import { useRef, useState } from 'react'
import { toast } from 'sonner'
import { useProject } from '@/components/shell/project-context'
import type { ImportSummary } from '@/lib/transfer/importing/import-summary'
import { upload, type Upload } from './upload'

interface Import {
  run: Upload | undefined
  /** A dry run's stays while it is repeated with other answers. */
  summary: ImportSummary | undefined
  error: Error | null
  isPending: boolean
  progress: number
  start(run: Upload, onDone?: (summary: ImportSummary) => void): void
  /** Stops what is running, and goes back to the start. */
  reset(): void
}

export function useImport(): Import {
  const router = useRouter()
  const client = useQueryClient()
  const { key: project } = useProject()
  const running = useRef<AbortController>(null)
  const [progress, setProgress] = useState(0)
  const [summary, setSummary] = useState<ImportSummary>()
  const mutation = useMutation({
    mutationFn(run: Upload) {
      running.current?.abort()
      running.current = new AbortController()
      setProgress(0)
      if (!run.isDryRun) setSummary(undefined)
      return upload(project, run, { signal: running.current.signal, onProgress: setProgress })
    },
    onSettled(_summary, _error, { isDryRun }) {
      if (isDryRun) return
      void client.invalidateQueries()
      router.refresh()
    },
  })
  const { variables: run, error, isPending } = mutation

  return {
    run,
    summary,
    error,
    isPending,
    progress,
    start: (next, onSuccess) =>
      mutation.mutate(next, { onSuccess, onSettled: (result) => setSummary(result) }),
    reset() {
      running.current?.abort()
      if (isPending && !run?.isDryRun)
        toast('Cancelled. What was stored stays, and importing again picks up from there.')
      mutation.reset()
      setSummary(undefined)
    },
  }
}
