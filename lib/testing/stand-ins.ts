import { startGithubStandIn } from './github-stand-in'
import { startJiraStandIn } from './jira-stand-in'
import { startLinearStandIn } from './linear-stand-in'
import type { TrackerStandIn } from './tracker-stand-in'

/** By provider. The suite in lib/issues/trackers/behaviour and the journey run against each. */
export const STAND_INS: Record<string, () => Promise<TrackerStandIn>> = {
  github: startGithubStandIn,
  jira: startJiraStandIn,
  linear: startLinearStandIn,
}
