import { expect, test } from 'vitest'
import { goneNamedIn } from './reliance'

test.each([
  ['Read `old.json`.', 'config/old.json', true],
  ['Call `engine.close()`.', 'Engine.close', true],
  ['Call `Socket.close()`.', 'Engine.close', false],
  ['Parse it with `json.loads`.', 'config/old.json', false],
  ['Pass it as `sql`.', 'report.sql', false],
])('whether %j relies on %s', (advice, name, relies) => {
  expect(goneNamedIn(advice, [{ name, state: 'gone' }]).length > 0).toBe(relies)
})
