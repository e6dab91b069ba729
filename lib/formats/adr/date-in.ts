import { parseDate } from '../reading/dates'

const DATE =
  /\d{4}[-/.年]\d\d?[-/.月]\d\d?|\d\d?([-/.])\d\d?\1\d{4}|\d\d?(?:st|nd|rd|th|\.)?[ -](?:de )?\p{L}{3,10}\.?,?[ -](?:de )?\d{4}|\p{L}{3,10}\.? \d\d?(?:st|nd|rd|th)?,? \d{4}/u

/** The first date among other words, as it is written. */
export function dateTextIn(text: string): string | undefined {
  return DATE.exec(text)?.[0].replaceAll(' de ', ' ')
}

export function dateIn(text: string): Date | null {
  const date = parseDate(dateTextIn(text) ?? '')
  return date instanceof Date ? date : null
}
