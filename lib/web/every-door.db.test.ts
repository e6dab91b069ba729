import { beforeAll, expect, test, vi } from 'vitest'
import { OPERATOR } from '@/lib/access/actor'
import { ROLES } from '@/lib/access/permissions'
import { auth } from '@/lib/accounts/auth'
import { createAccount } from '@/lib/accounts/create-account'
import { handleMcpRequest } from '@/lib/mcp/handle-request'
import { apiClient, OPERATIONS } from '@/lib/testing/api-client'
import { connectAgent } from '@/lib/testing/mcp-clients'
import { addEntry, newMember, newProject, newToken, PASSWORD, reopen } from '@/lib/testing/projects'

const request = vi.hoisted(() => ({ headers: new Headers() }))
vi.mock('server-only', () => ({}))
vi.mock('next/cache', () => ({ refresh() {} }))
vi.mock('next/headers', () => ({ headers: async () => request.headers }))

const CALLERS = ['anyone', 'stranger', ...ROLES, 'admin'] as const
type Caller = (typeof CALLERS)[number]
type Table = Partial<Record<Caller, string>>

// Each table names the least caller who is let in. A stranger leads another project.

const ACTIONS: Table = {
  anyone: 'setUp signIn signOut signOn choosePassword',
  stranger: 'changeName changePassword',
  contributor: `reportObserved propose withdraw comment distillIssue cancelDistilling
    retryDistilling learn createIssue updateIssue deleteIssue restoreIssue publish revert answerHit
    syncTracker createFromDraft setDismissed`,
  reviewer: `pinFiles approveEdited approve reject reopen snooze verify decideVerdict checkNow
    judgeDuplicate tidy addPin removePin requestUpdate`,
  lead: `createEntry updateEntry revertEntry archiveEntries restoreEntries purgeEntry merge undoMerge
    moveEntry setConfidence putArtifact removeArtifact restoreArtifact purgeConversation
    updateProject addPerson changeRole removeMember syncRepository createToken revokeToken saveCollection
    deleteCollection removeSecrets addAnchor moveAnchor removeAnchor restoreAnchor turnRuleOn turnRuleOff`,
  admin: `createProject deleteProject loadSample createPasswordLink changePerson connectRepository
    disconnectRepository testTracker connectTracker disconnectTracker setModel removeModel retryJob
    dismissJob setWebhookSecret`,
}

const ROUTES: Table = {
  anyone: 'GET:health GET:auth/callback/oidc',
  viewer: `GET:quality GET:issues GET:export GET:search GET:hit GET:entries GET:artifact GET:preview
    GET:changes GET:facets GET:standing POST:similar POST:impact POST:inspect POST:draft POST:import-paths POST:merge-draft
    POST:rule-trial`,
  contributor: 'POST:import',
  lead: 'GET:patch',
}

/** These take a token or a signature, and are tried through their endpoints, tools and deliveries. No session opens them. */
const TOKEN_ROUTES = 'POST:mcp GET:v1 POST:v1 PATCH:v1 PUT:v1 DELETE:v1 POST:webhooks/[id]'

const ENDPOINTS: Table = {
  stranger: 'listProjects',
  viewer: `listEntries getEntry getArtifact getSummaries search listIssues getIssue previewOutput
    outputForText listPublications listProposals getProposal listConversations getConversation
    listTurns getChange whatApplies`,
  contributor: `giveFeedback giveFeedbackOnIssue reportInvalidation createIssue updateIssue publish revertPublication
    propose submitConversation`,
  reviewer: 'checkRepository',
}

/** A tool names no project: it works in that of its token. */
const TOOLS: Table = {
  viewer: `list_knowledge search_knowledge read_entry read_artifact read_conversation get_brief get_related_work
    get_prior_art check_prompt what_applies search_changes read_change`,
  contributor: 'propose submit_conversation give_feedback report_invalidation',
}

const namesIn = (text = '') => text.split(/\s+/).filter(Boolean)
const allowedIn = (table: Table, caller: Caller) =>
  CALLERS.slice(0, CALLERS.indexOf(caller) + 1)
    .flatMap((least) => namesIn(table[least]))
    .sort()
const isRefusal = (failure) =>
  ['unauthenticated', 'forbidden'].includes(failure?.code) ||
  /There is no project/.test(failure?.message ?? '')

const exportsOf = (modules: Record<string, object>) =>
  Object.entries(modules).flatMap(([file, exported]) =>
    Object.entries(exported)
      .filter(([, value]) => typeof value === 'function')
      .map(([name, run]) => ({ file, name, run })),
  )
const sources = import.meta.glob(
  ['/app/**/*.{ts,tsx}', '/components/**/*.{ts,tsx}', '/lib/**/*.ts', '!**/generated/**'],
  {
    query: '?raw',
    import: 'default',
    eager: true,
  },
)
const actionModules = import.meta.glob('/app/**/actions.ts', { eager: true })
const actions = exportsOf(actionModules).map(({ name, run }) => ({
  name: name.replace(/Action$/, ''),
  run,
}))
const routes = exportsOf(import.meta.glob('/app/**/route.ts', { eager: true })).map(
  ({ file, name: method, run }) => {
    const path = file.replace(
      /^\/app\/api\/(internal\/\[project\]\/)?|(\/\[\[.*)?\/route\.ts$/g,
      '',
    )
    return { name: `${method}:${path}`, method, run }
  },
)

let project: string
const cookies: Table = {}
const tokens: Table = { anyone: 'none' }

beforeAll(async () => {
  const [access, other] = [await newProject(), await newProject()]
  project = access.project.key
  const signIn = async ({ email }) => {
    const body = { email, password: PASSWORD }
    const { headers } = await auth().api.signInEmail({ body, returnHeaders: true })
    return headers.get('set-cookie')!.split(';')[0]
  }
  for (const role of ROLES) {
    cookies[role] = await signIn(await newMember(access, role))
    tokens[role] = (await newToken(access, role)).token
  }
  cookies.stranger = await signIn(await newMember(other, 'lead'))
  tokens.stranger = (await newToken(other, 'lead')).token
  const admin = { name: 'The admin', email: 'admin@example.com', password: PASSWORD }
  await createAccount(OPERATOR, admin, true)
  cookies.admin = await signIn(admin)
})

test('the tables name every action, route and endpoint', () => {
  const withActions = Object.keys(sources).filter((file) =>
    /^\s*['"]use server['"]/m.test(sources[file]),
  )
  expect(withActions).toEqual(Object.keys(actionModules))
  expect(actions.map(({ name }) => name).sort()).toEqual(allowedIn(ACTIONS, 'admin'))
  expect(routes.map(({ name }) => name).sort()).toEqual(
    [...allowedIn(ROUTES, 'admin'), ...namesIn(TOKEN_ROUTES)].sort(),
  )
  expect(OPERATIONS.map(({ operationId }) => operationId).sort()).toEqual(
    allowedIn(ENDPOINTS, 'admin'),
  )
})

// The input is mostly invalid, which is found out only after the caller has been let in.
test.each(CALLERS)('the actions and routes that let in: %s', async (caller) => {
  const own = { host: '127.0.0.1', origin: 'http://127.0.0.1' }
  const headers = (request.headers = new Headers({ ...own, cookie: cookies[caller] ?? '' }))
  const admitted = { actions: [] as string[], routes: [] as string[] }

  for (const { name, run } of actions) {
    const { failure } = await run({ project })
    expect(failure?.code, name).not.toBe('internal')
    if (!isRefusal(failure)) admitted.actions.push(name)
  }
  for (const { name, method, run } of routes) {
    const context = { params: Promise.resolve({ project }) }
    const response = await run(
      new Request('http://127.0.0.1/api/v1/x', { method, headers }),
      context,
    )
    expect(response.status, name).not.toBe(500)
    if (response.ok || !isRefusal((await response.json()).error)) admitted.routes.push(name)
  }
  expect(admitted.actions.sort()).toEqual(allowedIn(ACTIONS, caller))
  expect(admitted.routes.sort()).toEqual(allowedIn(ROUTES, caller))
})

test.each(CALLERS.slice(0, -1))('the endpoints that let in a token of: %s', async (caller) => {
  const api = apiClient(tokens[caller]!, project)
  const admitted: string[] = []
  for (const { operationId, requestBody } of OPERATIONS) {
    const reply = await api(operationId, { id: 'K001', kind: 'brief' }, requestBody && {})
    if (!isRefusal(reply)) admitted.push(operationId)
  }
  expect(admitted.sort()).toEqual(allowedIn(ENDPOINTS, caller))
})

test('no tool answers without a token, or about another project', async () => {
  const connect = (token: string) =>
    connectAgent({
      ...{ transport: 'http', generation: 'new', token },
      fetch: (url, init) => handleMcpRequest(new Request(url, init)),
    })
  await expect(connect(tokens.anyone!)).rejects.toThrow()

  const title = 'Quokka ledger reconciliation'
  const { key } = await addEntry(await reopen(project), { title })
  const [member, stranger] = [await connect(tokens.viewer!), await connect(tokens.stranger!)]
  const calls = {
    list_knowledge: {},
    search_knowledge: { query: 'quokka' },
    read_entry: { id: key },
    get_brief: { text: title },
    get_prior_art: { text: title },
    check_prompt: { text: title },
  }
  for (const [name, input] of Object.entries(calls)) {
    expect(await member.call(name, input), name).toContain(title)
    expect(await stranger.call(name, input), name).not.toContain(title)
  }
  await Promise.all([member.close(), stranger.close()])
})

test.each(ROLES)('the tools that let in a token of: %s', async (role) => {
  const { call, tools, close } = await connectAgent({
    ...{ transport: 'http', generation: 'new', token: tokens[role]! },
    fetch: (url, init) => handleMcpRequest(new Request(url, init)),
  })
  const admitted: string[] = []
  for (const name of allowedIn(TOOLS, 'admin'))
    if (!(await call(name).catch(String)).includes(`Tool ${name} not found`)) admitted.push(name)

  expect(admitted).toEqual(allowedIn(TOOLS, role))
  expect((await tools()).map(({ name }) => name).sort()).toEqual(admitted)
  await close()
})
