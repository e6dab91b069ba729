import { expect, test } from 'vitest'
import { printJson } from './print-json'
import { printYaml } from './print-yaml'

test('an edit of JSON keeps the comments of what stays', () => {
  const before = '[\n  // About a\n  "a",\n  // About b\n  "b", // Beside b\n  "c"\n  // Last\n]\n'
  expect(printJson(['b', 'c', 'd'], before)).toBe(
    '[\n  // About b\n  "b", // Beside b\n  "c",\n  "d"\n  // Last\n]\n',
  )
})

test('a comment above a YAML item goes with that item', () => {
  const before = 'list:\n  - a\n  # About b\n  - b\n  # About c\n  - c\n'
  expect(printYaml({ list: ['a', 'c'] }, before)).toBe('list:\n  - a\n  # About c\n  - c\n')
})
