const MONTHS = ['jan', 'feb', 'mar', 'apr', 'may', 'jun', 'jul', 'aug', 'sep', 'oct', 'nov', 'dec']

const WEEKDAY = /^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,?\s+/i
const TIME =
  /(?:T|,?\s+(?:at\s+)?)(\d{1,2}):(\d{2})(?::(\d{2})(?:[.,](\d+))?)?\s*([ap]m)?\s*(?:Z|UTC|GMT)?\s*(?:([+-])(\d{2}):?(\d{2})?)?$/i

type Day = [year: number, month: number, day: number]

/**
 * Reads a date however it is spelled; one with no zone is in UTC. `Date.parse` is no use here: it
 * takes the server's zone, and silently reads 01/02 as January.
 */
export function parseDate(value: string | number): Date | 'ambiguous' | null {
  const text = String(value).trim().replace(WEEKDAY, '')
  if (text.length > 60) return null
  if (/^\d{9,13}(?:\.\d+)?$/.test(text)) {
    const number = Number(text)
    return new Date(number < 1e11 ? number * 1000 : number)
  }
  const time = TIME.exec(text)
  const day = parseDay(time ? text.slice(0, time.index) : text)
  if (day === null || day === 'ambiguous') return day

  const [year, month, dayOfMonth] = day
  const midnight = new Date(Date.UTC(year, month - 1, dayOfMonth))
  const exists = midnight.getUTCMonth() === month - 1 && midnight.getUTCDate() === dayOfMonth
  const sinceMidnight = time ? millisecondsOf(time) : 0
  if (!exists || year < 1900 || sinceMidnight === null) return null
  return new Date(midnight.getTime() + sinceMidnight)
}

function parseDay(text: string): Day | 'ambiguous' | null {
  const yearFirst = /^(\d{4})[-/.年](\d{1,2})[-/.月](\d{1,2})日?$|^(\d{4})(\d{2})(\d{2})$/.exec(
    text,
  )
  if (yearFirst) return yearFirst.slice(1).filter(Boolean).map(Number) as Day

  const yearLast = /^(\d{1,2})([-/.])(\d{1,2})\2(\d{4}|\d{2})$/.exec(text)
  if (yearLast) {
    const [first, second, year] = [Number(yearLast[1]), Number(yearLast[3]), fullYear(yearLast[4]!)]
    // Nobody writes month.day.year.
    if (first > 12 || first === second || yearLast[2] === '.') return [year, second, first]
    return second > 12 ? [year, first, second] : 'ambiguous'
  }

  const named =
    /^(?:(\d{1,2})[a-z]{0,2}[-/. ]+([a-z]{3,9})|([a-z]{3,9})[. ]+(\d{1,2})[a-z]{0,2})[-/,. ]+(\d{4}|\d{2})$/i.exec(
      text,
    )
  if (!named) return null
  const month = MONTHS.indexOf((named[2] ?? named[3]!).slice(0, 3).toLowerCase()) + 1
  return month === 0 ? null : [fullYear(named[5]!), month, Number(named[1] ?? named[4])]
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
