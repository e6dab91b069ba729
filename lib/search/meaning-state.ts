import { counted } from '@/lib/core/wording'

/** Whether a ranking used meaning as well as words, and if not, why. */
export type MeaningState =
  | { status: 'on' | 'off' }
  | { status: 'indexing'; waiting: number }
  | { status: 'unavailable'; reason: string }

export function describeMeaning(state: MeaningState): string {
  switch (state.status) {
    case 'on':
      return 'Ranked by words and meaning.'
    case 'off':
      return 'Ranked by words alone: embeddings are turned off.'
    case 'unavailable':
      return `Ranked by words alone. ${state.reason}`
    case 'indexing':
      return state.waiting > 1
        ? `Ranked by words alone, until the model has read ${counted(state.waiting, 'more text')}.`
        : 'Ranked by words alone, until the model has read this.'
  }
}
