// Trackers export months and weekdays in their user's language, short or in full.

/** Where two share a word, the first decides. */
const LOCALES = 'en de fr es pt it nl sv pl ru da nb fi cs hu ro tr uk zh'.split(' ')
/** Older short forms that no locale still has. */
const OTHER_MONTHS = { sept: 9, mrz: 3, сен: 9, фев: 2, ноя: 11 }

const known = new Map<string, Map<string, number>>()

export function monthNamed(word: string): number | undefined {
  const name = word.toLowerCase()
  if (/^\d/.test(name)) return parseInt(name, 10)
  if (Object.hasOwn(OTHER_MONTHS, name)) return OTHER_MONTHS[name as keyof typeof OTHER_MONTHS]
  const locale = LOCALES.find((one) => namesIn(one, 'month').has(name))
  return locale ? namesIn(locale, 'month').get(name) : undefined
}

export function isWeekday(word: string): boolean {
  const name = word.toLowerCase()
  return (
    /^(?:tues|weds|thurs?)$/.test(name) || LOCALES.some((one) => namesIn(one, 'weekday').has(name))
  )
}

/** With their numbers. Made when first asked for, since most files never get past English. */
function namesIn(locale: string, unit: 'month' | 'weekday'): Map<string, number> {
  const key = `${locale} ${unit}`
  if (known.has(key)) return known.get(key)!
  const names = new Map<string, number>()
  for (const length of ['long', 'short']) {
    // Beside a day, some languages put the month in another case.
    for (const day of [undefined, 'numeric'] as const) {
      const format = new Intl.DateTimeFormat(locale, { [unit]: length, day, timeZone: 'UTC' })
      for (let at = 0; at < 12; at += 1) {
        const parts = format.formatToParts(
          unit === 'month' ? Date.UTC(2000, at) : Date.UTC(2000, 0, at),
        )
        const name = parts.find(({ type }) => type === unit)?.value ?? ''
        names.set(name.toLowerCase().replace('.', ''), at + 1)
      }
    }
  }
  known.set(key, names)
  return names
}
