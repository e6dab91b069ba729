import { expect, test } from 'vitest'
import { mergeValues } from './merge-values'

test('edits to other fields and other lines are both kept; a clash keeps mine and is named', () => {
  const base = {
    title: 'Old',
    summary: 'Old',
    guidance: 'Old',
    body: 'one\ntwo\nthree\nfour\nfive',
  }
  const mine = { ...base, title: 'Mine', guidance: 'Mine', body: 'ONE\ntwo\nthree\nfour\nfive' }
  const theirs = {
    ...base,
    title: 'Theirs',
    summary: 'Theirs',
    body: 'one\ntwo\nthree\nfour\nFIVE',
  }
  expect(mergeValues(base, mine, theirs)).toEqual({
    merged: {
      title: 'Mine',
      summary: 'Theirs',
      guidance: 'Mine',
      body: 'ONE\ntwo\nthree\nfour\nFIVE',
    },
    clashes: ['title'],
  })
})
