import { describe, expect, it, onTestFinished } from 'vitest'
import { HOUR_MS, MINUTE_MS } from '@/lib/core/time'
import { documentOf, node } from '@/lib/testing/jira-documents'
import { JIRA_TOKEN, jiraRefusal, LINK_TYPES, startJira } from '@/lib/testing/jira-server'
import { jiraInput } from '@/lib/testing/jira-stand-in'
import { jira as provider } from './jira-provider'

const MARK = { projectKey: 'shop', kind: 'brief' } as const
const ADMINS = { type: 'role', value: 'Administrators' } as const

async function newSite() {
  const jira = await startJira()
  onTestFinished(jira.stop)
  const connect = (changes = {}, source: string | null = null) => {
    const settings = provider.settingsSchema.parse({ ...jiraInput(jira), ...changes })
    return provider.connect({ ...provider.locate(settings), source, token: JIRA_TOKEN, settings })
  }
  let cursor = {}
  /** The titles and comments that a sync is given, from where the last one stopped. */
  async function sync(changes = {}, { pages = Infinity } = {}) {
    const given: string[] = []
    for await (const page of connect(changes).changes(cursor)) {
      given.push(...page.issues.map(({ title }) => title), ...page.comments.map(({ body }) => body))
      cursor = JSON.parse(JSON.stringify(page.cursor))
      if (--pages === 0) break
    }
    return given
  }
  // Hours behind this machine's clock, at five past the hour.
  jira.aheadMs = 5 * MINUTE_MS - (Date.now() % HOUR_MS) - 3 * HOUR_MS
  const wait = (minutes: number) => void (jira.aheadMs += minutes * MINUTE_MS)
  return { jira, connect, sync, wait }
}

describe('syncing', () => {
  it('reads only what has changed, whatever Jira’s clock and time zone', async () => {
    const { jira, sync, wait } = await newSite()
    const [, second] = ['One', 'Two'].map((title) => jira.addIssue(title))
    wait(10)
    expect(await sync()).toEqual(['One', 'Two'])
    jira.addComment(second!, 'In the same minute')
    wait(10)
    expect(await sync()).toEqual(['Two', 'In the same minute'])
    expect(await sync()).toEqual([])
  })

  it.each([3, 40])('finds a change that takes %i minutes to reach the search', async (minutes) => {
    const { jira, sync, wait } = await newSite()
    jira.lagMs = minutes * MINUTE_MS
    jira.addIssue('Late')
    wait(minutes - 1)
    expect(await sync()).toEqual([])
    wait(minutes < 5 ? 2 : 20)
    expect(await sync()).toEqual(['Late'])
  })

  it('goes on from its page, or from the start once the token has expired', async () => {
    const { jira, sync, wait } = await newSite()
    jira.pageSize = 1
    const [first] = ['One', 'Two', 'Three'].map((title) => jira.addIssue(title))
    wait(10)
    expect(await sync({}, { pages: 1 })).toEqual(['One'])
    expect(await sync({}, { pages: 1 })).toEqual(['Two'])
    jira.expireTokens()
    expect(await sync({}, { pages: 1 })).toEqual(['One'])
    jira.edit(first!, { summary: 'Edited behind the pass' })
    wait(20)
    expect(await sync()).toEqual(['Two', 'Three'])
    expect(await sync()).toEqual(['Edited behind the pass'])
  })

  it('does not take an expired token, or lost rights, for a project with no changes', async () => {
    const { jira, sync } = await newSite()
    jira.readable = 'only the project'
    await expect(sync()).rejects.toThrow('may not browse SHOP’s issues')
    jira.isTokenExpired = true
    await expect(sync()).rejects.toThrow('does not accept the token')
  })

  it('reads links in their direction, also reworded ones, and none to another project', async () => {
    const { jira, connect } = await newSite()
    const [one, two] = [jira.addIssue('One'), jira.addIssue('Two')]
    const foreign = jira.addIssue('Foreign', { project: jira.elsewhere })
    const needs = { name: 'Dependency', inward: 'is needed by', outward: 'depends on' }
    jira.links.push(
      { from: two, type: { ...LINK_TYPES.duplicates, outward: 'dupliziert' }, to: one },
      { from: one, type: needs, to: two },
      { from: foreign, type: LINK_TYPES.blocks, to: two },
    )
    expect(await connect().checkIssues([one.id, two.id, foreign.id])).toMatchObject([
      { blockedBy: [two.id], duplicateOf: null },
      { blockedBy: [], duplicateOf: one.id },
    ])
  })

  it('reads every issue again when the project gets a new key', async () => {
    const { jira, sync, wait } = await newSite()
    jira.addIssue('One')
    wait(10)
    await sync()
    expect(await sync()).toEqual([])
    jira.project.key = 'STORE'
    expect(await sync({ name: 'STORE' })).toEqual(['One'])
  })

  it('follows a project whose key has changed, also through Atlassian’s gateway', async () => {
    const { jira, connect } = await newSite()
    const { source } = await connect().describe()
    const settings = { name: 'SHOP', url: `${jira.url}/ex/jira/a-cloud-id` }
    jira.project.key = 'STORE'
    const webUrl = `${jira.url}/browse/STORE`
    expect(await connect(settings, source).describe()).toMatchObject({ source, webUrl })
  })
})

describe('who sees what', () => {
  it('leaves out an issue with a security level, until an admin names that level', async () => {
    const { jira, connect, sync, wait } = await newSite()
    const issue = jira.addIssue('Breach', { security: 'Security team' })
    jira.addComment(issue, 'Details')
    wait(10)
    expect(await sync()).toEqual([])
    expect(await connect().checkIssues([issue.id])).toEqual([])
    await expect(connect().getIssue('SHOP-1')).rejects.toThrow('SHOP-1 has a security level')
    await expect(connect().listComments(issue.id)).rejects.toMatchObject({ code: 'gone' })
    expect(await sync({ securityLevels: 'Staff, security team' })).toEqual(['Breach', 'Details'])
  })

  it('leaves out a restricted comment, but knows its own, and keeps that restricted', async () => {
    const { jira, connect, sync } = await newSite()
    const [tracker, issue] = [connect(), jira.addIssue('One')]
    jira.addComment(issue, 'Salaries', { visibility: ADMINS })
    const written = await tracker.addComment(issue.id, 'Brief', MARK)
    jira.editComment(jira.comments[1]!, { visibility: ADMINS })

    expect(await sync()).toEqual(['One', 'Brief'])
    expect(await tracker.checkIssues([issue.id])).toMatchObject([{ commentIds: [written.id] }])
    const [own] = await tracker.listComments(issue.id)
    await tracker.editComment(own!, 'Newer', MARK)
    expect(jira.comments[1]!.visibility).toEqual(ADMINS)
  })

  it.each([false, true])('on a service desk, with showsCustomers %s', async (showsCustomers) => {
    const { jira, connect } = await newSite()
    jira.project.projectTypeKey = 'service_desk'
    const tracker = connect({ showsCustomers })
    expect(await tracker.describe()).toMatchObject({ isPublic: showsCustomers })
    const written = await tracker.addComment(jira.addIssue('One').id, 'Brief', MARK)
    expect(jira.comments.map(jira.isSeenByCustomers)).toEqual([showsCustomers])
    await tracker.editComment(written, 'Newer', MARK)
    expect(jira.comments.map(jira.isSeenByCustomers)).toEqual([showsCustomers])
  })

  it('takes back a note that the desk showed to customers', async () => {
    const { jira, connect } = await newSite()
    jira.project.projectTypeKey = 'service_desk'
    jira.makesCommentsPublic = true
    const writing = connect().addComment(jira.addIssue('One').id, 'Brief', MARK)
    await expect(writing).rejects.toThrow('visible to customers')
    expect(jira.comments).toEqual([])

    jira.faults.push({ on: /^DELETE/, answer: { status: 502 } })
    await expect(connect().addComment(jira.issues[0]!.id, 'Brief', MARK)).rejects.toMatchObject({
      code: 'tracker-refused',
      message: expect.stringContaining('Delete it in Jira now'),
    })
  })

  it('knows a project that anyone can read', async () => {
    const { jira, connect } = await newSite()
    expect(await connect().describe()).toMatchObject({ isPublic: false })
    jira.isOpenToAll = true
    expect(await connect().describe()).toMatchObject({ isPublic: true })
  })
})

it('knows its comment by the property, and an edit by what a person would change', async () => {
  const { jira, connect } = await newSite()
  const [tracker, issue] = [connect(), jira.addIssue('One')]
  const { raw } = await tracker.addComment(issue.id, 'Brief', MARK)
  jira.addComment(issue, 'Brief')
  const comments = await tracker.listComments(issue.id)
  expect(comments.map((comment) => provider.marking.bears(comment, MARK))).toEqual([true, false])
  expect(provider.marking.bears(comments[0]!, { ...MARK, kind: 'related' })).toBe(false)

  const rawOf = async (block: Parameters<typeof documentOf>[0]) => {
    jira.editComment(jira.comments[0]!, { body: documentOf(block) })
    return (await tracker.listComments(issue.id))[0]!.raw
  }
  expect(await rawOf(node('paragraph', { localId: 'a1' }, 'Brief'))).toBe(raw)
  const underlined = { type: 'text', text: 'Brief', marks: [{ type: 'underline' }] }
  expect(await rawOf(node('paragraph', undefined, underlined))).not.toBe(raw)
})

describe('the token', () => {
  it('follows no redirect, and shows in no error', async () => {
    const [{ jira, connect }, other] = await Promise.all([newSite(), newSite()])
    const location = `${other.jira.url}/rest/api/3/myself`
    jira.faults.push(
      { on: /myself/, answer: { status: 302, headers: { location } } },
      { on: /myself/, answer: jiraRefusal(400, `Bad ${JIRA_TOKEN}`) },
    )
    await expect(connect().whoAmI()).rejects.toThrow('is not sent the token')
    await expect(connect().whoAmI()).rejects.toThrow('“Bad [REDACTED]”')
    expect(other.jira.log).toEqual([])
  })

  it('goes only to a site that is named well, and never unencrypted', () => {
    const locate = (url: string, name = 'shop') =>
      provider.locate(provider.settingsSchema.parse({ url, name, email: 'a@example.com' }))
    const apiUrl = 'https://acme.atlassian.net'
    expect(locate('acme.atlassian.net/browse/SHOP-1')).toEqual({ apiUrl, name: 'SHOP' })
    expect(() => locate('http://acme.atlassian.net')).toThrow('site’s address')
    expect(() => locate(apiUrl, '../myself')).toThrow('project’s key')
  })
})

it.each([
  ['shop-12', 'SHOP-12'],
  ['https://acme.atlassian.net/browse/SHOP-12?focusedCommentId=3', 'SHOP-12'],
  [
    'https://acme.atlassian.net/jira/software/projects/SHOP/boards/1?selectedIssue=SHOP-12',
    'SHOP-12',
  ],
  ['https://acme.atlassian.net/jira/servicedesk/projects/SHOP/queues/custom/4/SHOP-12', 'SHOP-12'],
  ['https://other.atlassian.net/browse/SHOP-12', null],
  ['WORKSHOP-12', null],
  ['12', null],
])('finds the key in %s', (reference, key) => {
  const project = { name: 'SHOP', webUrl: 'https://acme.atlassian.net/browse/SHOP' }
  expect(provider.keyIn(reference, project)).toBe(key)
})

it('reads a webhook about a link, or about another project of the site', () => {
  const read = (payload: object) =>
    provider.webhook.read(
      { headers: new Headers(), payload: { webhookEvent: 'an event', ...payload } },
      { name: 'SHOP', source: 'jira:acme.atlassian.net/10000', webUrl: '' },
    )
  const issueLink = { sourceIssueId: 1, destinationIssueId: 2 }
  const issue = { id: '3', fields: { project: { id: '10001' } } }
  expect([{ issueLink }, { issue }, {}].map(read)).toMatchObject([
    { issueIds: ['1', '2'], isElsewhere: true },
    { issueIds: ['3'], isElsewhere: true },
    { issueIds: [] },
  ])
})
