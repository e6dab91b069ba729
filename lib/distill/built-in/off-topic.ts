// People put lunch and household troubles in the same words as decisions and bugs.
import type { Finding } from '../distiller'
import { namesCode, subjectTerms } from '../subject-terms'

const EVERYDAY_TERMS = subjectTerms(`
  beer breakfast burger cafe cake coffee curry dinner drink eat lunch pizza pub restaurant salad
  sandwich snack sushi taco tea wine
  bathroom bike boiler car dishwasher dryer fridge freezer garden kettle kitchen laundry microwave
  oven sofa toaster toilet washer
  birthday dentist doctor dog gym haircut hangover holiday kids movie nap vacation wedding workout
`)
/** A project may well sell coffee or book tables, so one word of work is enough to keep a finding. */
const WORK_TERMS = subjectTerms(`
  api app backend basket booking branch browser bug build cache cart catalog catalogue checkout
  client column commit config customer dashboard database deploy endpoint export feature feed field
  firmware frontend import index inventory invoice job library listing migration module page payment
  price product query queue refund release request schema screen script search server service
  ship sku stock supplier sync test url user warehouse worker
`)

export function markOffTopic(finding: Finding): Finding {
  const text = finding.quotes.map((quote) => quote.text).join('\n')
  const terms = [...subjectTerms(text)]
  const isEveryday = terms.some((term) => EVERYDAY_TERMS.has(term))
  const isWork = namesCode(text) || terms.some((term) => WORK_TERMS.has(term))
  return isEveryday && !isWork && !finding.flaw ? { ...finding, flaw: 'off-topic' } : finding
}
