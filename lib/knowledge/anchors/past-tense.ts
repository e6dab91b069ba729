// A write-up of a fix names what the fix took away. That is no sign of drift. The words are English.

const GONE = String.raw`(?:remov|delet|deprecat|dropp|renam|replac|retir|eliminat|supersed)ed`
const TAKES_AWAY = String.raw`(?:${GONE}|(?:remov|delet|deprecat|renam|replac|retir|eliminat)(?:es?|ing)|drop(?:s|ping)?)`
const PAST_SECTION =
  /\b(?:problems?|symptoms?|root causes?|investigation|what did ?n.?t work|what went wrong|failed attempts?|anti-?patterns?|rejected)\b/i
/** Even under the problem, this tells of the code that the entry is about. */
const SAYS_WHERE = /^\W*(?:environment|affected \w+|files? affected|location)\b/i
/** As a label, or "before the fix". In "call it before saving" it only gives an order of steps. */
const BEFORE = String.raw`before(?=\s*(?:[^\w\s\`]|$)| (?:(?:the|this|that|our) )?(?:fix|change|refactor\w*|PR|code|version)\b| this\W*[,:])`
const SHOWN_AS_PAST = new RegExp(
  String.raw`❌|^\W*(?:\w+\W+){0,2}(?:${BEFORE}|old|bad|wrong|broken|incorrect|buggy|previous(?:ly)?|original(?:ly)?|legacy|deprecated|don.t(?! (?:forget|skip|remove|delete|drop|rename)))\b`,
  'i',
)
const SHOWN_AS_NOW = /✅|^\W*(?:\w+\W+){0,1}(?:after|new|good|right|correct|fixed|now|better)\b/i
/** A row of backticks can be read in just one way, or a mismatch would try them all. */
const SPAN = String.raw`\`+[^\`]+\`+(?!\`)`
/** Only names, and what joins them, may stand between the verb and its object. */
const LISTED = String.raw`(?:[^\w\`]|${SPAN}|\b(?:and|or|the|both|all|unused|dead|old|legacy|deprecated|files?|functions?|methods?|class(?:es)?|modules?|helpers?|constants?)\b)*(?:\`\W*)?$`
/** "Never remove it" says that it is there. */
const UNDENIED = String.raw`(?<!(?:\bnot|\bnever|n['’]t) )`
const BEFORE_IT = new RegExp(
  String.raw`\b(?:${UNDENIED}${TAKES_AWAY}|old|legacy|former(?:ly)?|obsolete|instead of|no longer (?:\w+ )?|(?:moved?|migrated?|renamed?|switch(?:ed)?)(?: \w+)? from)${LISTED}`,
  'i',
)
const AFTER_IT = new RegExp(
  String.raw`^[^\`]{0,30}\`?(?:\W*(?:→|->|=>)\s*(?:\`|\S+\s*$)|\)?(?: \w+){0,2} (?:is|are|was|were|ha(?:s|ve)(?: \w+)? been|got|\(since|\(now)(?: \w+)? (?:${GONE}|gone|moved)\b|\W*\(?(?:\w+ )?${GONE}(?:\W*$|\)| (?:to|by|with|in)\b)| no longer)`,
  'i',
)
const LOOKS_BACK =
  /\b(?:ha(?:s|ve) since been|used to (?:be|have|live)|earlier versions?|at the time|no longer exists?|does not (?:have|exist)|(?:was|were) first written)\b/i
const REMEDY = /[;,.:—] +(?:instead|use|call|prefer|always|now)\b|✅/i
const LISTS_REMOVALS = new RegExp(String.raw`^\W*(?:\w+ ){0,3}${GONE}(?: \w+){0,2}\W*$`, 'i')
/** So far from a name, words are about something else. */
const REACH = 200

/** Whether a line, or the code after it, shows things as they were before the fix. */
export function isAboutThePast(headings: string[], line: string): boolean {
  // The first heading is the entry's title.
  const sections = headings.filter((heading) => !/^\s*# /.test(heading))
  if (SAYS_WHERE.test(line) || SAYS_WHERE.test(sections.at(-1) ?? '')) return false
  return (
    turnsTo(line) ??
    sections.some((heading) => PAST_SECTION.test(heading) || turnsTo(heading) === true)
  )
}

/** Where a line of prose goes on to what to do instead, as in "Don't call `a`; use `b`". */
export function remedyIn(line: string): number {
  const at = SHOWN_AS_PAST.test(line) ? line.search(REMEDY) : -1
  return at < 0 ? Infinity : at
}

/** True if a label such as "Before:" starts the past, and false if one such as "After:" ends it. */
export function turnsTo(label: string): boolean | undefined {
  if (SHOWN_AS_NOW.test(label)) return false
  return SHOWN_AS_PAST.test(label) || undefined
}

export function isSaidToBeGone(
  line: string,
  { start, end }: { start: number; end: number },
  leadIn: string,
  heading = '',
): boolean {
  const before = line.slice(Math.max(start - REACH, 0), start)
  const after = line.slice(end, end + REACH)
  const sentence = `${before.split('. ').at(-1)} ${after.split('. ')[0]}`
  return (
    BEFORE_IT.test(before.replace(/`$/, '')) ||
    AFTER_IT.test(after) ||
    LOOKS_BACK.test(sentence) ||
    [leadIn, heading].some((above) => LISTS_REMOVALS.test(above))
  )
}
