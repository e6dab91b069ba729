import { DAY_MS } from '@/lib/core/time'
import type { DateOrder } from '../questions'
import { isWeekday, monthNamed } from './date-names'

/** Spreadsheets count days from the end of 1899. */
const SERIAL_OF_1970 = 25_569

const FIRST_WORD = /^([\p{L}-]+)\.?,? (?:den )?/u
const MORNING = /a\. ?m\.?|午前|上午|오전/i
const AFTERNOON = /p\. ?m\.?|午後|下午|오후/i
const TIME =
  /(?:T|,?\s+(?:(?:at|um|à|às|a las)\s+)?)(\d{1,2}):(\d{2})(?::(\d{2})(?:[.,](\d+))?)?\s*([ap]m)?\s*(?:Z|UTC|GMT)?\s*(?:([+-])(\d{2}):?(\d{2})?)?$/i

type Day = [year: number, month: number, day: number]

/**
 * Reads a date however it is spelled; one with no zone is in UTC. `Date.parse` is no use here: it
 * takes the server's zone, and silently reads 01/02 as January.
 */
export function parseDate(value: string | number, order?: DateOrder): Date | 'ambiguous' | null {
  if (String(value).length > 120) return null
  const text = String(value)
    .normalize()
    .trim()
    .replace(/\s+/g, ' ')
    .replace(/ \(.*\)$/, '')
    .replace(MORNING, 'am')
    .replace(AFTERNOON, 'pm')
    .replace(/ ([ap]m) ?(\d+:[\d:]+)$/, ' $2 $1')
  // "mar" is a month, and in Spanish a Tuesday too.
  const date = parseWithoutWeekday(text, order)
  const [opening = '', word = ''] = (date === null && FIRST_WORD.exec(text)) || []
  return word && isWeekday(word) ? parseWithoutWeekday(text.slice(opening.length), order) : date
}

function parseWithoutWeekday(text: string, order?: DateOrder): Date | 'ambiguous' | null {
  if (/^[3-6]\d{4}(?:[.,]\d+)?$/.test(text)) {
    const days = Number(text.replace(',', '.')) - SERIAL_OF_1970
    return new Date(Math.round((days * DAY_MS) / 1000) * 1000)
  }
  if (/^\d{9,13}(?:\.\d+)?$/.test(text)) {
    const number = Number(text)
    return new Date(number < 1e11 ? number * 1000 : number)
  }
  const time = TIME.exec(text)
  const day = parseDay(time ? text.slice(0, time.index) : text, order)
  if (day === null || day === 'ambiguous') return day

  const [year, month, dayOfMonth] = day
  const midnight = new Date(Date.UTC(year, month - 1, dayOfMonth))
  const exists = midnight.getUTCMonth() === month - 1 && midnight.getUTCDate() === dayOfMonth
  const sinceMidnight = time ? millisecondsOf(time) : 0
  if (!exists || year < 1900 || sinceMidnight === null) return null
  return new Date(midnight.getTime() + sinceMidnight)
}

/** The order that a date such as 25/12/2026 proves. */
export function orderShownBy(value: string | number): DateOrder | null {
  const [, first, , second] = /^\s*(\d{1,2})([-/])(\d{1,2})\2\d/.exec(String(value)) ?? []
  if (Number(first) > 12) return 'day-first'
  return Number(second) > 12 ? 'month-first' : null
}

function parseDay(text: string, order?: DateOrder): Day | 'ambiguous' | null {
  const yearFirst = /^(\d{4})[-/.年](\d{1,2})[-/.月](\d{1,2})日?$|^(\d{4})(\d{2})(\d{2})$/.exec(
    text,
  )
  if (yearFirst) return yearFirst.slice(1).filter(Boolean).map(Number) as Day

  const yearLast = /^(\d{1,2})([-/.])(\d{1,2})\2(\d{4}|\d{2})$/.exec(text)
  if (yearLast) {
    const first = Number(yearLast[1])
    const second = Number(yearLast[3])
    const year = fullYear(yearLast[4]!)
    // Nobody writes month.day.year.
    if (first > 12 || first === second || yearLast[2] === '.') return [year, second, first]
    if (second > 12 || order === 'month-first') return [year, first, second]
    return order ? [year, second, first] : 'ambiguous'
  }

  const named =
    /^(?:(\d{1,2})[a-z]{0,2}[-/. ]+(\p{L}{2,12}|\d\d?[月월])|(\p{L}{3,12})[. ]+(\d{1,2})[a-z]{0,2})[-/,. ]+(\d{4}|\d{2})$/iu.exec(
      text.replaceAll(' de ', ' '),
    )
  if (!named) return null
  const month = monthNamed(named[2] ?? named[3]!)
  return month ? [fullYear(named[5]!), month, Number(named[1] ?? named[4])] : null
}

function fullYear(digits: string): number {
  const year = Number(digits)
  if (digits.length === 4) return year
  return year < 70 ? 2000 + year : 1900 + year
}

function millisecondsOf(time: RegExpExecArray): number | null {
  const [, hours, minutes, seconds = '0', fraction = '0', half, sign, zoneHours, zoneMinutes] = time
  if (Number(hours) > 24 || Number(minutes) > 59 || Number(seconds) > 60) return null
  const hour = half ? (Number(hours) % 12) + (half.toLowerCase() === 'pm' ? 12 : 0) : Number(hours)
  const zone = (sign === '-' ? -1 : 1) * (Number(zoneHours ?? 0) * 60 + Number(zoneMinutes ?? 0))
  const milliseconds = Number(fraction.padEnd(3, '0').slice(0, 3))
  return ((hour * 60 + Number(minutes) - zone) * 60 + Number(seconds)) * 1000 + milliseconds
}
