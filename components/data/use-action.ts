import { useMutation, useQueryClient, type UseMutationResult } from '@tanstack/react-query'
import { useRouter } from 'next/navigation'
import { toast } from 'sonner'
import { useProject } from '@/components/shell/project-context'
import { AppError } from '@/lib/core/app-error'
import type { Action, ProjectAction } from '@/lib/web/action-result'
import { unreachable } from './request'

const STALE: AppError['code'][] = ['conflict', 'full']

interface ActionOptions<Input, Data> {
  onSuccess?(data: Data, input: Input): void
  onError?(error: AppError): void
}

/** A server action as a mutation, whose `error` has a message for the user. */
export function useAction<Input, Data>(
  action: Action<Input, Data>,
  options: ActionOptions<Input, Data> = {},
): UseMutationResult<Data, AppError, Input> {
  const client = useQueryClient()
  const router = useRouter()
  return useMutation<Data, AppError, Input>({
    ...options,
    async mutationFn(input) {
      const result = await action(input).catch(() => null)
      if (!result) throw unreachable()
      if (result.ok && result.notice) toast.warning(result.notice, { duration: 20_000 })
      if (result.ok) return result.data
      throw new AppError(result.failure.code, result.failure.message, result.failure.fields)
    },
    onSettled(_data, error) {
      void client.invalidateQueries()
      // A success brings the page anew by itself. These refusals mean that it is out of date.
      if (error && STALE.includes(error.code)) router.refresh()
    },
  })
}

/** The same, for the project that is open. */
export function useProjectAction<Input, Data>(
  action: ProjectAction<Input, Data>,
  options?: ActionOptions<Omit<Input, 'project'>, Data>,
): UseMutationResult<Data, AppError, Omit<Input, 'project'>> {
  const { key: project } = useProject()
  return useAction((input) => action({ ...(input as Input), project }), options)
}

/** An `onError` for actions that have no form to show their failure in. */
export function toastError(error: AppError): void {
  toast.error(error.message)
}
