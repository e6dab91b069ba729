import fc from 'fast-check'
import { expect, test } from 'vitest'
import { Template } from './template'

function templateOf(texts: string[]) {
  const template = new Template()
  texts.forEach((text, at) => template.set(String(at), { title: '', body: text }))
  template.settle()
  return template
}

const form = (at: number) =>
  `## Was ist passiert?\nFehler ${at}\n**Browser** Nr. ${at}\n- Version: ${at}\n- [x] Ich habe gesucht`

test('shared lines and prompts go, however they are marked up, and the answers stay', () => {
  const typed =
    'WAS IST PASSIERT\r\nAbsturz\r\n**Browser:** Lynx\r\n* Version: 9\r\n2. Ich habe gesucht'
  const { own } = templateOf([1, 2, 3, 4].map(form)).split(typed)
  expect(own.split(/\s+/).filter(Boolean)).toEqual(['Absturz', 'Lynx', '9'])
})

test.each([
  [6, 'TypeError: fare is undefined\n  at total (fares.ts:12)'],
  [30, 'TypeError: fare is undefined'],
  [40, 'TypeError: fare is undefined\n  at total (fares.ts:12)\n  at pay (pay.ts:3)'],
  [40, 'Traceback (most recent call last):\n  File "fares.py", line 12\nKeyError: fare'],
  [40, '```\nlock wait timeout\ntry restarting the transaction\n```'],
])('an error that %i of 100 issues quote is theirs: %j', (count, error) => {
  const texts = Array.from({ length: 100 }, (_, at) => (at < count ? error : form(at)))
  expect(templateOf(texts).split(error).own).toBe(error)
})

test('a Windows path keeps its letters', () => {
  expect(templateOf([1, 2, 3, 4].map(form)).split(`${form(5)}\nC:\\node\\new`).own).toContain(
    'C:\\node\\new',
  )
})

test('a title loses the tag that many have, and keeps one that names a part of the product', () => {
  const template = new Template()
  for (let at = 0; at < 400; at += 1)
    template.set(String(at), { title: at < 30 ? '[Maps] Blank' : '[Bug]: Blank', body: '' })
  template.settle()
  expect(template.splitTitle('[BUG] Slow')).toEqual({ own: 'Slow', given: '[BUG] ' })
  expect(template.splitTitle('[Maps] Slow').own).toBe('[Maps] Slow')
})

test('setting the outdated issues again gives what a fresh start would', () => {
  const text = fc.subarray(['Steps', 'Expected', 'OS: a', 'OS: b']).map((lines) => lines.join('\n'))
  const step = fc.tuple(fc.nat(9).map(String), fc.option(text, { freq: 4 }))
  fc.assert(
    fc.property(fc.array(step, { maxLength: 40, size: 'max' }), (steps) => {
      const template = new Template()
      const issues = new Map<string, { text: string; own: string }>()
      const set = (id: string, text: string) => {
        issues.set(id, { text, own: template.split(text).own })
        template.set(id, { title: '', body: text })
      }
      for (const [id, text] of steps) {
        if (text !== null) set(id, text)
        else if (issues.delete(id)) template.delete(id)
        for (const id of template.settle()) set(id, issues.get(id)!.text)
      }
      const fresh = templateOf([...issues.values()].map(({ text }) => text))
      for (const { text, own } of issues.values()) expect(own).toBe(fresh.split(text).own)
    }),
    { seed: 1 },
  )
})
