import type { TrackerProvider } from '../tracker'
import { jiraMarking } from './jira-comments'
import { JIRA_FIELDS, jiraSettingsSchema, locateProject, type JiraSettings } from './jira-settings'
import { jiraTracker } from './jira-tracker'
import { jiraWebhook } from './jira-webhook'
import { toDocument } from './to-document'
import { toMarkdown } from './to-markdown'

export const jira: TrackerProvider<JiraSettings> = {
  label: 'Jira',
  keyPrefix: 'JIRA',
  settingsSchema: jiraSettingsSchema,
  fields: JIRA_FIELDS,
  locate: locateProject,
  connect: jiraTracker,
  marking: jiraMarking,
  webhook: jiraWebhook,
  hidesIssues: true,

  maxTextLength: 32_767,
  // Accounts differ on whether Jira counts the words or the JSON. This is the larger.
  lengthOf: (markdown) => JSON.stringify(toDocument(markdown)).length,

  textRules: () => ({
    // A mention is a node of its own, which `toDocument` never makes, and a link tells nobody.
    suppressMentions: (markdown) => markdown,
    linkTo: (issueUrl) => issueUrl,
    asShown: (markdown) => toMarkdown(toDocument(markdown)),
  }),

  keyIn(reference, { name, webUrl }) {
    const address = /^https?:/i.test(reference) ? URL.parse(reference) : null
    if (address && address.origin !== new URL(webUrl).origin) return null
    // A board names the open issue in its query. A list, a queue and the portal end with it.
    const named = address
      ? (address.searchParams.get('selectedIssue') ?? address.pathname.split('/').findLast(Boolean))
      : reference
    const [key, project] = /^(\w+)-[1-9]\d{0,9}$/.exec(named?.toUpperCase() ?? '') ?? []
    return project === name ? key! : null
  },
}
