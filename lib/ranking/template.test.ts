import fc from 'fast-check'
import { expect, test } from 'vitest'
import { Template } from './template'

function templateOf(texts: string[]) {
  const template = new Template()
  texts.forEach((text, at) => template.set(String(at), text))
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

test('an error that a few of many issues quote is theirs', () => {
  const error = 'TypeError: fare is undefined'
  const texts = Array.from({ length: 100 }, (_, at) => (at < 6 ? error : form(at)))
  expect(templateOf(texts).split(error).own).toBe(error)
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
        template.set(id, text)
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
