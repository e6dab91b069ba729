import { expect, test } from 'vitest'
import { readPostmortem } from '@/lib/formats/conversations/postmortem'
import { checkFinding } from '../check-finding'
import { errorsOfPostmortem } from './errors-of-postmortem'

const CAUSE = 'The fare cache kept every sailing.'
const FIX = 'The fare cache now drops sailings that have left.'

test.each(
  Object.entries({
    'sections.md': `# Booking ran out of memory (incident #12)\n\n### Root Causes\n\n${CAUSE}\n\n### Trigger\n\nA sale.\n\n### Resolution\n\n${FIX}`,
    'labels.md': `# Post-mortem: Booking ran out of memory\n\n- **Root cause:** ${CAUSE}\n- **Resolution:** ${FIX}`,
    'joined.md': `# 2026-03-09, Booking ran out of memory\n\n## Root cause and mitigation\n\n${CAUSE}\n\n${FIX}`,
    'nested.md': `---\ntitle: Booking ran out of memory\n---\n## 3. Root Cause Analysis\n\n### In short\n\n${CAUSE}\n\n## Remediation\n\n### Immediate actions\n\n${FIX}`,
    'actions.md': `# Booking ran out of memory\n\n## What went wrong\n\n${CAUSE}\n\n## Action items\n\n| Action | Owner |\n|---|---|\n| ${FIX} | Fares |`,
    'spanish.md': `# Booking ran out of memory\n\n## Causa raíz\n\n${CAUSE}\n\n## Solución\n\n${FIX}`,
    'underlined.rst': `Booking ran out of memory\n=====\n\nCause\n-----\n\n${CAUSE}\n\nFix\n---\n\n${FIX}`,
  }),
)('the cause and the fix are taken from %s', (name, text) => {
  const { turns, title } = readPostmortem(`incidents/${name}`, text)!
  expect(errorsOfPostmortem(turns, title).map((each) => checkFinding(each, turns))).toMatchObject([
    {
      refusal: null,
      finding: {
        content: {
          title: 'Booking ran out of memory: the fare cache kept every sailing',
          summary: CAUSE,
          guidance: FIX,
        },
      },
    },
  ])
})

test.each([
  ['We emptied nothing. It came back by itself.', 'We emptied nothing. It came back by itself.'],
  [
    'We restarted the gates at 14:45. We then capped the cache.',
    'Restart the gates. Cap the cache.',
  ],
])('what was done becomes what to do, if that is all that it tells: %j', (told, guidance) => {
  const text = `# Down\n\n## Root cause\n\n${CAUSE}\n\n## Fix\n\n${told}`
  const { turns, title } = readPostmortem('incidents/1.md', text)!
  expect(errorsOfPostmortem(turns, title)).toMatchObject([{ content: { guidance } }])
})

test('a report whose cause is not known yet gives nothing', () => {
  const { turns, title } = readPostmortem(
    'incidents/1.md',
    `# Down\n\n## Root cause\n\nTBD\n\n## Fix\n\n${FIX}`,
  )!
  expect(errorsOfPostmortem(turns, title)).toEqual([])
})

test.each(['postmortems/template.md', 'runbooks/incident-1.md', 'docs/troubleshooting.md'])(
  '%s is no postmortem',
  (path) => {
    expect(readPostmortem(path, `# Memory\n\n## Cause\n\n${CAUSE}\n\n## Fix\n\n${FIX}`)).toBeNull()
  },
)
