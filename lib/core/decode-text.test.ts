import fc from 'fast-check'
import iconv from 'iconv-lite'
import { expect, test } from 'vitest'
import { decodeText, encodeLike, textOf } from './decode-text'

const ENGLISH = 'The retry gets a fresh key on each call, so the payment is taken twice.\n'
const RUSSIAN = 'Ошибка при оплате заказа, повторите попытку позже'
const POLISH =
  'Nie można zapisać zamówienia, ponieważ płatność została odrzucona przez bank. Sprawdź dane karty i spróbuj ponownie później. Jeśli błąd się powtarza, skontaktuj się z obsługą sklepu, która pomoże rozwiązać ten problem.'

const filesWith = (words: string) => [
  words,
  `id,title\n1,${words}\n`,
  JSON.stringify({ id: 1, title: words, body: ENGLISH }),
]

test.each([
  '„Gruß“',
  'Crème brûlée à la carte',
  'Não é possível',
  'déjà vu',
  'Åse på øya',
  'naïve',
  '25°C',
  '£5',
])('Windows-1252 is read, however little of it there is: %s', (words) => {
  for (const text of [...filesWith(words), `${ENGLISH.repeat(4000)}${words}\n`])
    expect(decodeText(iconv.encode(text, 'windows-1252'))).toBe(text)
})

test.each([
  ['windows-1251', RUSSIAN],
  ['koi8-r', RUSSIAN],
  ['windows-1250', POLISH],
  ['shift_jis', '支払いに失敗しました。もう一度お試しください'],
  ['euc-jp', '支払いに失敗しました。もう一度お試しください'],
  ['gbk', '支付失败，请稍后再试一次，我们的系统在维护中'],
  ['big5', '付款失敗，請稍後再試一次，我們的系統在維護中'],
  ['euc-kr', '결제에 실패했습니다 다시 시도해 주세요'],
  ['utf-16', RUSSIAN],
  ['utf-16be', RUSSIAN],
])('%s is read', (encoding, words) => {
  for (const text of filesWith(words)) expect(decodeText(iconv.encode(text, encoding))).toBe(text)
})

test('valid UTF-8 is never taken for anything else, however short', () => {
  const text = fc.string({ unit: 'grapheme', maxLength: 12 })
  fc.assert(
    fc.property(text, (given) => decodeText(Buffer.from(given)) === given),
    { seed: 1, numRuns: 2000 },
  )
})

test.each([
  'BM25 für alle',
  '<meta charset="windows-1251"> Größe',
  '\x1b[31mGröße\x1b[0m',
  `${ENGLISH.repeat(4000)}Größe`,
])('nor is UTF-8 that starts like something else: %#', (text) => {
  expect(decodeText(Buffer.from(text))).toBe(text)
})

test('UTF-8 that is cut off in a long line loses only its last character', () => {
  const text = `${ENGLISH.trim().repeat(300)} Größe → 日本`
  expect(decodeText(Buffer.from(`${text}語`).subarray(0, -1))).toBe(`${text}\uFFFD`)
})

test('an image has no text, and a coloured log has', () => {
  expect(textOf(Buffer.from('89504e470d0a1a0a0000000d49484452', 'hex'))).toBeNull()
  expect(textOf(Buffer.from('\x1b[31mfailed\x1b[0m'))).toBe('\x1b[31mfailed\x1b[0m')
})

test.each([
  ['utf-8', true],
  ['utf-16le', true],
  ['utf-16be', false],
  ['windows-1251', false],
])('an edited text is written in the %s that it came in', (encoding, addBOM) => {
  const save = (text: string) => iconv.encode(text, encoding, { addBOM })
  expect(encodeLike(save(`1. ${RUSSIAN}`), `2. ${RUSSIAN}`)).toEqual(save(`2. ${RUSSIAN}`))
})

test('a text that its encoding cannot hold is written in UTF-8', () => {
  expect(encodeLike(Buffer.from('Café', 'latin1'), 'Café 日本')).toEqual(Buffer.from('Café 日本'))
  for (const ascii of ['', 'Cafe'])
    expect(encodeLike(Buffer.from(ascii), 'Café')).toEqual(Buffer.from('Café'))
})
