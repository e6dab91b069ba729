import { github } from './github/github-provider'
import type { TrackerProvider } from './tracker'

export const TRACKER_PROVIDERS = { github } satisfies Record<string, TrackerProvider>
