import type { Failure } from '@/lib/core/app-error'

/** Next.js hides a thrown error's message from the browser, so actions return theirs. */
export type ActionResult<Data> = { ok: true; data: Data } | { ok: false; failure: Failure }

export type Action<Input, Data> = (input: Input) => Promise<ActionResult<Data>>
export type ProjectAction<Input, Data> = Action<{ project: string } & Input, Data>
