import { github } from './github/github-provider'
import { jira } from './jira/jira-provider'
import { linear } from './linear/linear-provider'
import type { TrackerProvider } from './tracker'

/** By the name that commands take and rows store. */
export const TRACKER_PROVIDERS: Record<string, TrackerProvider> = {
  github,
  jira,
  linear,
}
