import { github } from './github/github-provider'
import type { TrackerProvider } from './tracker'

/** By the name that commands take and rows store. */
export const TRACKER_PROVIDERS: Record<string, TrackerProvider> = {
  github,
}
