import type { FileCandidate, FileRole, Query } from '../hit'
import type { Factor } from '../recipe'

type SideRole = Exclude<FileRole, 'source'>

/** The first that fits a path decides. */
const PATHS: [SideRole, RegExp][] = [
  [
    'test',
    /(?:^|\/)(?:tests?|testing|specs?|e2e|__(?:tests|mocks|snapshots)__|testdata|fixtures|bench(?:marks?)?)\/|(?:^|\/)test_[^/]*$|[._-](?:tests?|spec)\.\w+$|Tests?\.(?:java|kt|cs|php|swift)$|\.Tests?\//,
  ],
  [
    'docs',
    /(?:^|\/)(?:docs?|documentation)\/|^(?:examples?|demos?|samples?)\/|\.(?:mdx?|rst|adoc|txt|ipynb)$|(?:^|\/)(?:readme|licen[cs]e|authors|contributing|changelog|notice)$/i,
  ],
  ['data', /\.(?:json[cl5]?|ya?ml|toml|ini|cfg|xml|[ct]sv|svg|pot?|snap|log)$|(?:^|\/)\.[^/]+$/i],
]

/** In a title. "Test" alone would not do: it is in every other issue of some projects. */
const SUBJECTS: Record<SideRole, RegExp> = {
  test: /^\W*tests?\b|\b(?:flaky|flakiness|coverage|benchmarks?|e2e|test (?:suite|case|failure)s?|(?:unit|integration|regression|visual|failing|broken|missing|slow) tests?|tests? (?:for|fails?|(?:is|are) failing)|(?:add|write|fix|update|remove)\b.{0,40}\btests)\b/i,
  docs: /\b(?:docs?|documentation|documented|readme|tutorials?|guides?|demos?|examples)\b|^\W*document\b/i,
  data: /\b(?:config(?:uration)?|ci|workflows?|dependenc(?:y|ies)|translations?|locales?|manifest|bump)\b/i,
}

/** In a label. */
const LABELS: Record<SideRole, RegExp> = {
  test: /\b(?:tests?|testing|flaky)\b/i,
  docs: /\b(?:docs?|documentation|demos?)\b/i,
  data: /\b(?:ci|config(?:uration)?|dependencies|i18n)\b/i,
}

const NOUNS: Record<SideRole, string> = {
  test: 'tests',
  docs: 'documentation',
  data: 'data or settings',
}

/** By rule, since a benchmark whose fixes all change source would fit them to nothing. */
const MULTIPLIERS = { subject: 1.3, aside: 0.65 }

export function roleOf(path: string): FileRole {
  return PATHS.find(([, pattern]) => pattern.test(path))?.[0] ?? 'source'
}

/** Tests and documents repeat an issue's words, but most fixes are made in the source. */
export function byRole({ title, labels }: Query): Factor<FileCandidate> {
  const subjects = PATHS.map(([role]) => role).filter(
    (role) => SUBJECTS[role].test(title) || labels.some((label) => LABELS[role].test(label)),
  )
  const titleWords = new Set(title.match(/[\w.-]+/g)?.map((word) => word.replace(/\.$/, '')))
  return {
    name: 'Kind of file',
    ceiling: MULTIPLIERS.subject,
    multiplier({ role, key }) {
      if (role === 'source') return 1
      if (subjects.includes(role)) return MULTIPLIERS.subject
      return titleWords.has(key.slice(key.lastIndexOf('/') + 1)) ? 1 : MULTIPLIERS.aside
    },
    reason({ role }) {
      const side = role as SideRole
      return `the issue is ${subjects.includes(side) ? '' : 'not '}about ${NOUNS[side]}`
    },
  }
}
