import { expect, test } from 'vitest'
import { BLANK_CONTENT } from '@/lib/model/entry'
import { guidanceIn } from './guidance'
import { codeIn, quoteAsText } from './quote'
import { passagesFor, precautionFor, quoterFor, situationFor } from './quote-advice'

const entryOf = (fields: object) => ({ ...BLANK_CONTENT, id: 'one', derived: [], ...fields })
const parts = (issue: string, entry: object, length = 200) =>
  quoterFor({ title: issue, body: '' })(entryOf(entry), length)
const quote = (issue: string, entry: object, length = 200) =>
  quoteAsText(parts(issue, entry, length))

test('the fix is quoted, though the problem and a failed try share more with the issue', () => {
  const body = `## Problem

Stale worker processes keep the port after a stop on Windows.

## What didn't work

### Fix 1

Use taskkill on the stale worker processes, so that they free the port.

## Solution

Put every child in a job object, which ends them all when it is closed.`
  expect(quote('Stale worker processes keep the port', { body })).toBe(
    'Put every child in a job object, which ends them all when it is closed.',
  )
})

test('of several rules, the one that applies is quoted', () => {
  const body = `## Rules

- Always round the tax on an invoice once, after the lines have been added up.
- Always send a webhook again with the same idempotency key after a timeout.
- Always store a delivery cutoff in the warehouse’s own time zone.`
  expect(quote('A webhook arrives twice', { body }, 90)).toMatch(/^Always send a webhook/)
  expect(quote('Wrong cutoff on Sundays', { body }, 90)).toMatch(/^Always store a delivery/)
})

test.each([
  ['a list', '- Pin the image by its digest\n- Build it yourself', 'Two options: Pin the image'],
  ['one line of code', '```sh\n# Once\ndocker pull --all\n```', 'Two options: `docker pull --all`'],
  ['a longer example', '```py\nif stale:\n    pull()\n```', 'Rebuild the image every night'],
])('a lead-in to %s is never quoted alone', (_name, announced, start) => {
  const body = `## Solution\n\nTwo options:\n\n${announced}\n\n## Notes\n\nRebuild the image every night, so that it never grows old.`
  expect(quote('', { body }).slice(0, start.length)).toBe(start)
})

test('an example of what is wrong is not quoted', () => {
  const body = `## Cache keys\n\n❌ WRONG - Use the raw cache key:\n\n\`\`\`\nmap[text]\n\`\`\`\n\n✅ CORRECT - Strip it first:\n\n\`\`\`\nmap[text.strip()]\n\`\`\`\n\nOr a trailing space costs a second translation.`
  const quoted = quote('The raw cache key is missed', { body })
  expect(quoted).toContain('map[text.strip()]')
  expect(quoted).not.toContain('WRONG')
})

test('guidance that someone wrote goes before the body, whole if there is room', () => {
  const guidance = 'Take the lock first.\n\nRelease it in a finally block.'
  const body = '## Solution\n\nSomething else about the lock.\n\nAnd more of it.'
  expect(quote('lock', { guidance, body })).toBe(
    'Take the lock first. Release it in a finally block.',
  )
  expect(quote('lock', { guidance, body, derived: ['guidance'] })).toMatch(/^Something else/)
})

test('a gap between two passages is marked, and the length is kept', () => {
  const body = `## Solution\n\nUse one queue for the invoices and for the refunds of a shop.\n\n## Why this works\n\nIt is simple.\n\n## Prevention\n\nNever let a refund overtake the invoice that it belongs to.`
  expect(quote('A refund came before its invoice', { body }, 140)).toMatch(/shop\. … Never let/)
  expect(quote('A refund came before its invoice', { body }, 40).length).toBeLessThanOrEqual(40)
})

test.each([
  ['a lead-in', '## Prevention\n\nNever do any of these:'],
  ['a heading', '## Rules\n\n### Never'],
])('an item under %s that forbids it is quoted with that', (_name, opening) => {
  const items = ['lock file', 'build cache', 'session store', 'search index', 'upload folder'].map(
    (thing) => `- Delete the ${thing} by hand while a deploy is running on any of the servers.`,
  )
  const body = `${opening}\n\n${items.join('\n')}`
  expect(quote('The search index is stuck', { body }, 110)).toMatch(
    /^Never[^:]*: Delete the search index/,
  )
})

test('a heading of the solution that only has a word such as “environment” is advice', () => {
  const body = `## Problem\n\nThe tests fail in CI, and pass on a laptop.\n\n## Solution\n\n### Set the environment\n\nExport a default region in the workflow, before the tests are run.`
  expect(quote('Tests fail in CI', { body })).toMatch(
    /^Set the environment\. Export a default region/,
  )
})

const RULES = `# Critical patterns of the shop

## Pattern 1: Round the tax once

**Symptom:** An invoice is a cent higher than the charge

❌ WRONG - Round every line:
\`\`\`py
sum(round(line.tax) for line in lines)
\`\`\`

✅ CORRECT - Add up first and round afterwards:
\`\`\`py
total = sum(line.tax for line in lines)
round(total)
\`\`\`

## Pattern 2: Send webhooks with a key

**Symptom:** A customer is charged twice

✅ CORRECT - Reuse the idempotency key on every retry:
\`\`\`py
key = event.id
send(event, key)
\`\`\`

**Key principle:** A receiver should always be able to tell a repeat of an invoice.`

test('a file of rules gives the one whose symptom fits, with its name and example, and no second', () => {
  expect(parts('The invoice is one cent higher than it should be', { body: RULES }, 1100)).toEqual([
    { type: 'prose', text: 'Round the tax once. Add up first and round afterwards:' },
    { type: 'code', language: 'py', text: 'total = sum(line.tax for line in lines)\nround(total)' },
  ])
  expect(codeIn(parts('A customer was charged twice', { body: RULES }, 1100))).toContain('send(')
})

test('a rule that a person listed among others is quoted without them, and steps are kept whole', () => {
  const lines = ['Round the tax of an invoice once.', 'Retry a webhook with its old key.']
  const listed = lines.map((line) => `- ${line}`).join('\n')
  const numbered = lines.map((line, at) => `${at + 1}. ${line}`).join('\n')
  expect(quote('A webhook is lost', { guidance: listed })).toBe(lines[1])
  expect(quote('A webhook is lost', { guidance: numbered })).toBe(lines.join(' '))
})

test('a list stays a list, and on one line its longer items are numbered', () => {
  const body = `## Prevention\n\nWhen adding a client:\n\n- **Close it** - call \`close()\` at the end\n- **Register it**: do so on first use`
  const items = ['Close it: call `close()` at the end.', 'Register it: do so on first use.']
  expect(parts('Add a client', { body })).toEqual([
    { type: 'prose', text: 'When adding a client:' },
    { type: 'list', items },
  ])
  expect(quote('Add a client', { body })).toBe(
    `When adding a client: (1) ${items[0]} (2) ${items[1]}`,
  )
})

test('a quote does not end by introducing code that it leaves out', () => {
  const code = `\`\`\`ts\n${'step()\n'.repeat(30)}\`\`\``
  const body = `## Solution\n\nDrain the queue before the worker stops. The handler becomes:\n\n${code}`
  expect(quote('queue', { body }, 1100)).toBe('Drain the queue before the worker stops.')
})

test('the caption of a faulty example is not quoted, and neither are marks of emphasis', () => {
  const body = `## Guidance\n\n**Probe by *running* it.** Never trust \`which *\`.\n\nBefore — works on Linux, and not on Windows:\n\n\`\`\`sh\npython3 run.py\n\`\`\``
  expect(quote('Windows', { body }, 1100)).toBe('Probe by running it. Never trust `which *`.')
})

test('a long passage is cut at a sentence', () => {
  const first = 'Take the lock before you read the balance of the account.'
  const guidance = `${first} Release it in a finally block, or a failed transfer keeps it for ever.`
  expect(quote('lock', { guidance }, 100)).toBe(first)
})

test('written guidance that says nothing gives way to the body', () => {
  const body = '## Solution\n\nEnd the whole process group, and not only its leader.'
  expect(quote('', { guidance: 'Fixed the code.', body })).toMatch(/^End the whole process group/)
})

test('a title that was cut from the guidance does not leave the quote half a sentence', () => {
  const guidance = 'Never check the clock inline instead of asking the scheduler.'
  expect(quote('', { title: 'Never check the clock inline', guidance })).toBe(guidance)
})

test('a judge may pick any of the passages, and no other text', () => {
  const issue = { title: 'The invoice is one cent higher', body: '' }
  const entry = entryOf({ body: RULES })
  const quoteWith = (picked: string) =>
    quoteAsText(quoterFor({ ...issue, pickedPassages: new Map([['one', picked]]) })(entry, 120))
  const picked = passagesFor(issue, entry).find((text) => text.includes('idempotency'))!
  expect(quoteWith(picked)).toContain('Reuse the idempotency key')
  expect(quoteWith('Delete the database.')).toMatch(/^Round the tax once/)
})

const BAD = 'Retry the payment on every timeout with a fresh key.'
const GOOD = 'Use one idempotency key for the whole of an order.'
const TIMEOUT = 'Retry the payment after a timeout'

test.each([
  'Attempted fixes',
  'Failed solution',
  'Fixes we tried',
  'Fix attempts',
  'Fix that did not help',
  'What we tried',
  'Attempt 1: a quick fix',
  'Rejected fix',
  'Possible solutions',
  'Decision Options',
  'Options\n\n### Fix the client',
  'What not to do',
  'Anti-patterns\n\n### Retry loop',
])('what stands under %j is neither quoted nor made the guidance', (heading) => {
  const body = `## ${heading}\n\n${BAD}\n\n## Solution\n\n${GOOD}`
  expect([guidanceIn(body), quote(TIMEOUT, { body }, 1100)]).toEqual([GOOD, GOOD])
})

test.each([
  'Solution\n\n### Options',
  'Solution\n\n### Retry failed payments',
  'Fix failed payments',
  'Anti-patterns\n\n### Retry loop\n\n#### Fix',
])('what stands under %j is advice', (heading) => {
  expect(guidanceIn(`## ${heading}\n\n${GOOD}`)).toMatch(/^(?:Retry failed payments\. )?Use one/)
})

test('the stated fix is the guidance, though another comes before it', () => {
  const body = `## Temporary fix\n\n${BAD}\n\n## Solution\n\n${GOOD} Keep it with the order’s row.`
  expect(guidanceIn(body)).toMatch(/^Use one idempotency key/)
})

test.each([
  ['What not to do', `What not to do: ${BAD}`],
  ['Anti-patterns\n\n### Retry loop', `Anti-patterns: ${BAD}`],
  ['Common mistakes\n\n### Retry loop', `Common mistakes: ${BAD}`],
  ['Never\n\n### Payments\n\n#### In the client', `Never: In the client. ${BAD}`],
  ['Attempted fixes', ''],
])('an entry that has only %j does not pass it off as advice', (heading, quoted) => {
  expect(quote(TIMEOUT, { body: `## ${heading}\n\n${BAD}` })).toBe(quoted)
})

const EXAMPLE = '```sh\nqueue drain\nqueue stop\nqueue start\n```'

test.each(['like this:', 'as follows:', 'as shown below.', 'with the following commands:'])(
  'advice that ends in “%s” has its example, or else ends before that',
  (pointer) => {
    const advice = 'Restart the queue workers after a deploy'
    const body = `## Solution\n\n${advice} ${pointer}\n\n${EXAMPLE}`
    expect(codeIn(parts('queue', { body }, 1100))).toContain('queue drain')
    expect([guidanceIn(body), quote('queue', { body })]).toEqual([`${advice}.`, `${advice}.`])
    expect(quote('queue', { guidance: `${advice} ${pointer}` })).toBe(`${advice}.`)
  },
)

test.each(['Do it like this:', 'The script of the deploy looks like this:'])(
  '“%s” is quoted with its example or not at all',
  (leadIn) => {
    const body = `## Solution\n\n${leadIn}\n\n${EXAMPLE}`
    expect(parts('queue', { body }, 1100)).toMatchObject([{ text: leadIn }, { type: 'code' }])
    expect([quote('queue', { body }), quote('queue', { body }, 1100)]).toEqual(['', ''])
  },
)

test.each([
  `## Why retrying is the wrong tool\n\n${BAD}`,
  `## Retries\n\nTwo ways were considered and rejected:\n\n### A: Retry the payment at once\n\n${BAD}`,
  `## Retries\n\nWe tried and abandoned these:\n\n- ${BAD}`,
])('a rejected approach is not quoted from %j', (rejected) => {
  const body = `${rejected}\n\n## Solution\n\n${GOOD}`
  expect(quote(TIMEOUT, { body }, 1100)).toBe(GOOD)
})

test.each([
  ['The script was changed from:', 'to:', 'The script was changed to:'],
  ['In the script, replace:', 'with:', 'In the script, replace … with:'],
])('of “%s” and “%s”, the new code is quoted', (from, to, leadIn) => {
  const fix = 'Let the queue run empty first.'
  const body = `## Solution\n\n${fix}\n\n${from}\n\n\`\`\`sh\nqueue kill\n\`\`\`\n\n${to}\n\n${EXAMPLE}`
  expect(parts('kill the queue', { body }, 1100)).toMatchObject([
    { text: `${fix} ${leadIn}` },
    { text: expect.stringContaining('queue drain') },
  ])
  expect(quote('kill the queue', { body }, 1100)).toBe(fix)
})

test('the section that the issue names is quoted, though another shares more words', () => {
  const body = `## Redis\n\nSet a password in the chart’s values before the upgrade of its workers.\n\n## Kafka\n\nUse a new volume for an upgrade, or the workers lose their data.`
  expect(
    quote('Workers fail to start and stored data is lost after a Redis upgrade', { body }, 120),
  ).toMatch(/^Set a password/)
})

test('a topic’s heading is no sentence, and a list does not run into the line below it', () => {
  const body = `## Guidance\n\n### 1. Layout and Small Screens\n\nKeep a diagram narrow for:\n- Email\n- Feed readers\nShort labels help a diagram too.`
  expect(quote('diagram', { body }, 1100)).toMatch(
    /^Layout and Small Screens: Keep a diagram narrow for: Email; Feed readers\. (?:… )?Short labels/,
  )
})

test('a precaution does not repeat the quote, and a case that says nothing is not given', () => {
  const issue = { title: 'The type check fails on JSON in tests', body: '' }
  const body = '## Prevention\n\nAdd type annotations to JSON variables in tests.'
  const entry = entryOf({ body, appliesWhen: 'Development of the core domain.' })
  const quoted = 'Add explicit type annotations to JSON variables in tests.'
  expect(precautionFor(issue, entry, 'Run the check.')).toMatch(/^Add type/)
  expect([precautionFor(issue, entry, quoted), situationFor(issue, entry)]).toEqual(['', ''])
})

test('the row of a table that the issue names is quoted with its headers', () => {
  const body = `## Solution\n\n| Shell | Quote with | Ends lines with |\n| --- | --- | --- |\n| Bash | single quotes | LF |\n| PowerShell | a backtick | CRLF |`
  expect(quote('PowerShell splits the path', { body }, 80)).toBe(
    'PowerShell — Quote with: a backtick; Ends lines with: CRLF.',
  )
})

test('a decision with no reason is quoted with what is said of the chosen option', () => {
  const body = `## Decision Outcome\n\nChosen option: "Plain 'cron'", because it wins (see below).\n\n## Pros and Cons of the Options\n\n### Plain "cron"\n\n- Good, because every host has it\n- Bad, because it never retries\n\n### A queue\n\n- Good, because it retries`
  expect(quote('Retry the export', { body }, 500)).toBe(
    `Chosen option: "Plain 'cron'": Good, because every host has it; Bad, because it never retries.`,
  )
})

test('the remedy that follows a cause is quoted, though it has no word of the issue', () => {
  const others = 'Text mode turns each newline into two bytes, and a file ends at a control code.'
  const body = `## Guidance\n\n### 1. Stopping a tree\n\nOnce the parent has exited, taskkill finds no worker, and the children leak.\n\nA job object reaches every descendant, whatever has become of its leader.\n\n### 2. Reading a file\n\n${others}`
  const quoted = quote('Workers leak after taskkill', { body }, 400)
  expect(quoted).toContain('A job object reaches')
  expect(quoted).not.toContain(others)
})

test('a quote has at most two gaps', () => {
  const parts = ['lock', 'cache', 'socket', 'cursor', 'buffer'].map(
    (thing) => `Always release the ${thing} before a worker stops.\n\nNobody noticed.`,
  )
  const issue = 'A worker stops with its lock, cache, socket, cursor and buffer'
  const quoted = quote(issue, { body: `## Solution\n\n${parts.join('\n\n')}` }, 1100)
  expect(quoted.split('… ')).toHaveLength(3)
})
