import { expect, test, vi } from 'vitest'
import { linearDelivery } from '@/lib/testing/linear-stand-in'
import { linear } from './linear-provider'
import { withoutAutolinks } from './linear-text'

const TEAM = { name: 'ENG', source: 'linear/eng', webUrl: 'https://linear.app/acme/team/ENG' }
const settingsOf = (given: object) => linear.settingsSchema.parse({ name: 'ENG', ...given })
const rulesOf = (given = {}) => linear.textRules({ ...TEAM, settings: settingsOf(given) })

test.each([
  ['eng', '', 'https://api.linear.app/graphql'],
  ['https://linear.app/acme/team/ENG/active', '', 'https://api.linear.app/graphql'],
  ['https://linear.app/acme/issue/ENG-4/totals', '', 'https://api.linear.app/graphql'],
  ['ENG', 'http://linear.app/acme', 'https://api.linear.app/graphql'],
  ['ENG', 'https://proxy.example.com', 'https://proxy.example.com/graphql'],
  ['ENG', 'https://proxy.example.com/linear', 'https://proxy.example.com/linear'],
])('%s at "%s" is located', (name, url, apiUrl) => {
  expect(linear.locate(settingsOf({ name, url }))).toEqual({ name: 'ENG', apiUrl })
})

test.each(['acme/shop', 'The web team', 'https://example.com/acme/team/ENG'])(
  '%s is no team',
  (name) => {
    expect(() => linear.locate(settingsOf({ name }))).toThrow('such as ENG')
  },
)

test.each([
  ['eng-12', 'ENG-12'],
  ['#12', 'ENG-12'],
  ['https://linear.app/acme/issue/ENG-12/totals#comment-0a1b2c3d', 'ENG-12'],
  ['https://linear.app/acme/issue/OLD-3', 'OLD-3'],
  ['OPS-12', null],
  ['https://linear.app/other/issue/ENG-12', null],
  ['https://linear.app/acme/team/ENG', null],
])('the key in %s is %s', (reference, key) => {
  expect(linear.keyIn(reference, TEAM)).toBe(key)
})

test.each([
  ['Ask https://linear.app/acme/profiles/lead.', 'Ask `https://linear.app/acme/profiles/lead`.'],
  ['(linear.app/acme/issue/ENG-4/totals)', '(`linear.app/acme/issue/ENG-4/totals`)'],
  ['- **ENG-4** – Like OPS-2, says @lead', '- **`ENG-4`** – Like `OPS-2`, says `@lead`'],
  ['@one@two ENG-4@three', '`@one@two` `ENG-4@three`'],
  ['\\`@lead\\`', '\\` `@lead`\\`'],
  ['Mail ops@example.com about UTF-8, `ENG-4` and [it](https://example.com/?id=ENG-4)', null],
])('"%s" mentions nobody, and relates nothing', (loud, changed) => {
  const { suppressMentions } = rulesOf()
  const quiet = changed ?? loud
  expect([suppressMentions(loud), suppressMentions(quiet)]).toEqual([quiet, quiet])
})

test('with backlinks, issues are linked, and people are still not mentioned', () => {
  const [issue, person] = ['issue/ENG-4', 'profiles/lead'].map(
    (end) => `https://linear.app/acme/${end}`,
  )
  const { linkTo, suppressMentions } = rulesOf({ allowsBacklinks: true })
  expect([linkTo(issue!), rulesOf().linkTo(issue!)]).toEqual([issue, null])
  expect(suppressMentions(`[ENG-4](${issue}) ${person}`)).toBe(`[ENG-4](${issue}) \`${person}\``)
})

test('a link that Linear made of a file’s name is a name again', () => {
  const kept = '[docs](<https://example.com>) ![a.sh](<http://a.sh>)'
  expect(withoutAutolinks(`See [run\\_all.sh](<http://run_all.sh>) ${kept}`)).toBe(
    `See run_all.sh ${kept}`,
  )
})

test('a delivery counts only with its signature, and within a minute of its time', () => {
  vi.useFakeTimers({ toFake: ['Date'] })
  const isSigned = (payload: object, secret = 'secret') => {
    const { headers, body } = linearDelivery(payload, secret)
    return linear.webhook.isSigned(
      { headers: new Headers(headers), body: Buffer.from(body) },
      'secret',
    )
  }
  const sent = (ms: number) => isSigned({ webhookTimestamp: Date.now() + ms })
  expect([-60_001, -60_000, 60_000, 60_001].map(sent)).toEqual([false, true, true, false])
  expect([isSigned({}, 'another'), isSigned({ webhookTimestamp: undefined })]).toEqual([
    false,
    false,
  ])
})

const id = crypto.randomUUID()

test.each([
  ['Issue', { id, teamId: 'eng' }, [id], false],
  ['Issue', { id, teamId: 'ops' }, [id], true],
  ['Comment', { issueId: id, issue: { teamId: 'ops' } }, [id], true],
  ['Comment', { issueId: id }, [id], false],
  ['Comment', { projectUpdateId: id }, [], false],
  ['Cycle', { id, teamId: 'eng' }, [], false],
])('a delivery about a %s names its issue (%#)', (type, data, issueIds, isElsewhere) => {
  const delivery = { headers: new Headers(), payload: { type, action: 'update', data } }
  expect(linear.webhook.read(delivery, TEAM)).toEqual({
    event: `${type} update`,
    issueIds,
    isElsewhere,
  })
})
