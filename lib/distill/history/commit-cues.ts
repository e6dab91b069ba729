// How people and coding agents tell of a fault in a commit's message, in English.

const anyOf = (words: string): string => `(?:${words.trim().split(/\s+/).join('|')})`

const ORDER = anyOf(`
  add adapt allocate allow always apply attach auto-\\w+ avoid await bind bound build cache call cancel cap
  catch change check clamp clear close coerce compare compute convert copy count create deduplicate
  defer delay derive detect disable do don't drop emit enforce ensure escape exclude fall filter flush
  force forward give guard handle honou?r ignore include increase initiali[sz]e invalidate keep let
  limit load lock look make mark match move never normali[sz]e only parse pass pin prefer preserve
  prevent propagate put quote raise re-?apply read recycle refactor register reject remove reorder replace
  require reset resolve restore retry return reuse rewrite route run sanitize send seriali[sz]e set
  skip sort spawn split stop store strip switch take track treat unwrap use validate verify wait wrap write
`)
/** As in "Filter matching is approximate". */
const NOT_AN_ORDER = anyOf('is are was were has had can could would did fails failed')
const DONE = anyOf(`
  added changed converted dropped made moved removed replaced switched updated wrapped
  adds changes drops makes moves removes replaces switches uses
`)

/** It tells the code what to do, as a commit's subject does. */
export const ORDERS = new RegExp(
  `^(?:(?:So|Instead|Now|Simply|Just),? |(?:When|If) [^,]+, )?${ORDER} (?!case:|(?:\\w+ ){0,2}${NOT_AN_ORDER}\\b)`,
  'i',
)
/** It says what is wanted, and not how to get it. */
export const NAMES_GOAL =
  /^(?:add|allow|avoid|change|ensure|handle|make|prevent|resolve|rewrite)\b/i
/** It tells what the commit achieves, which is seldom what to do. */
export const TELLS_OF_COMMIT = /^This (?:commit|patch|change|PR)\b/
export const REPORTS = new RegExp(`^(?:We )?${DONE} `, 'i')
export const STATED_REMEDY =
  /^(?:fix(?:ed)?|solved?|avoid|work around|resolved?)(?: (?:this|it|that))?(?: \w+)? by\b|^(?:this is|it is|it's) (?:fixed|solved) by\b|^to (?:fix|avoid|prevent|solve|work around) (?:this|that|it)\b|^the (?:fix|solution|workaround) is\b|^instead,|^now,? |^we now\b|^this (?:commit|patch|change|PR|fix) (?!(?:also|fixes|resolves|addresses|is|was|has|should|will|introduces)\b)|^(?:\S+ ){1,5}now (?:\w+s\b|catch|accept|use|check)|^(?:\S+ ){1,5}(?:is|are) now \w+/i

/** Something went wrong. */
export const FAULT =
  /\b(?:fail(?:s|ed|ing|ures?)?|errors?|crash\w*|broken?|breaks?|breaking|hang(?:s|ing)?|hung|freez\w+|froze|leak\w*|deadlock\w*|race|regress\w+|thr[eo]w\w*|rais(?:ed|es)|reject(?:s|ed)|tim(?:es|ed) out|incorrect\w*|wrong\w*|false(?:ly)?|lost|los(?:es|s|ing)|silent(?:ly)?|stale|corrupt\w*|ignor(?:ed|es)|dropped|discard(?:ed|s)|overwr\w+|overr(?:ode|iding)|duplicat\w+|twice|infinite|never|invalid|missed|missing|misleading|block(?:ed|ing)|insecure|could not|couldn't|did(?: not|n't)|was(?: not|n't))\b|\w(?:Error|Exception)\b/i
export const DENIAL = /\b(?:not|no|nothing)\b|n't\b/i
/** One thing led to another. */
export const LINK =
  /\b(?:because|since|due to|caus(?:e[sd]?|ing)|root cause|(?:lead(?:s|ing)?|led) to|result(?:s|ed|ing) in|which (?:meant|means|made|makes|broke|breaks|left)|this (?:meant|means|made|left)|as a result|therefore|leaving)\b|(?:,| —| --) so\b(?! that)/i
/** The code did one thing where another was needed. */
export const MISMATCH =
  /\b(?:previously|used to)\b|, but\b|\b(?:was|were) \w+ing\b.*\binstead of\b/i
/** A fact about something that the next change will meet too. */
export const CONSTRAINT =
  /\b(?:requires?|must|cannot|can't|rejects|refuses|expects|only (?:\w+s|ever)|(?:does|do)(?: not|n't) \w+|(?:is|are) not \w+|(?:is|are) (?:\w+ )?(?:case-sensitive|immutable|async\w*|lazy|shared|cached)|inherits|assumes|treats|reports|returns|raises|throws|fails|ignores|accumulates?|occasionally|sometimes|can (?:be|return|fail|\w+ and still))\b/i
/** A slip, which teaches nothing once it is mended. */
export const SLIP =
  /\b(?:typos?|misspel\w+|spelling|copy.?past\w*|oversight|by mistake|(?:a|my) mistake|accident\w*|forgot(?:ten)? to|left.?over|wrong (?:variable|name)|loop variable|(?:missing|unused) (?:import|variable|comma)|undefined (?:name|variable)|NameError|merge conflicts?|dead (?:code|assert\w*|branch|check)|unreachable|(?:nil|null|None)[- ](?:check|guard|pointer)s?|(?:early|missing) return|useless|spel(?:led|t)|unnoticed|python ?2|(?:error|warning|failure|help) (?:messages?|text)|wording|cosmetic)\b/i
export const UNSURE =
  /\b(?:maybe|might|perhaps|probably|possibly|hopefully|somehow|not sure|unclear|for some reason|seems?|for now|temporar(?:y|ily) (?:fix|work|disabl)\w*|hack\w*|TODO|WIP|XXX)\b|\bI(?:'\w+)? |\?$/i
/** A remedy that does not say what was done. */
export const VAGUE =
  /\bnow works?\b|\bworks now\b|\b(?:straightforward|sensible|better|cleaner|different|proper|correct) (?:manner|way)\b|\b(?:handle[sd]?|done|fixed) (?:\w+ )?(?:properly|correctly|accordingly)\W*$/i
/** It means little to someone who does not have the commit before them. */
export const POINTS_AWAY =
  /\b(?:above|below|here|the following|as follows|(?:added|new|this|that) test|(?:previous|next|last|earlier|parent|same) commit|this (?:PR|branch|issue)|the (?:PR|issue|ticket)\b(?! (?:is|was))|today's|yesterday|line \d+|phase \d|step \d|option [A-D\d]\b|review(?:er)? (?:feedback|comments?|findings?))|\b(?=[0-9a-f]*\d)(?=\d*[a-f])[0-9a-f]{7,40}\b|#\d|:(?:ticket|issue|pr):|https?:\/\/|\[\d\]|\[REDACTED\]/i
/** An id, or an address after a colon, that a sentence can do without. */
export const ID_ASIDE =
  / \((?:(?:see|commit|issue|in|from) )*(?:(?:#|gh-)\d+|[0-9a-f]{7,40})\)| [0-9a-f]{40}\b(?= (?:was|did|had))|(?<=\w) in (?:#\d+|[0-9a-f]{7,40})\b|:\s+https?:\/\/\S+$/g
/** About the work, and not about the fault. */
export const PAPERWORK =
  /^(?:fix(?:e[sd])?|close[sd]?|resolve[sd]?|refs?|reopens?|reverts?|see|supersedes|related(?: to)?):? +(?:issue |also )?\S*[#\d]|^this reverts\b|^(?:also|additionally|while (?:at|here)|besides|note)\b|^(?:\w+ ){1,5}(?:tests?|changelog|docs|documentation|docstrings?|comments?)\b(?<=^(?:add|adapt|updat|includ|remov|adjust|extend|all )[^]*)|\btests? (?:all |now |still )?pass|generated with|no (?:functional|behaviou?r\w*) change/i

export const CHORE_TYPE = /^(?:chore|ci|build|docs?|tests?|testing|style|release|deps)$/
export const CHORE =
  /^(?:bump|release|prepare|merge|wip|reapply|update (?:dependenc|version))|\btests?: |\b(?:typos?|spelling|changelog|readme|docs?|documentation|docstrings?|doctests?|lint\w*|flake8|pep ?8|mypy|pyright|eslint|type (?:hints?|annotations?)|pre-commit|CI|travis|appveyor|codecov|coverage|flaky|(?:failing|broken) tests?|test failures?|clean.?ups?|review (?:feedback|comments?|findings?)|minor|small fix\w*|better handling|misc\w*|various|several|a (?:couple|few)|some (?:small|fixes))\b/i
/** The subject of work that mends nothing. */
export const NEW_WORK =
  /^(?:add|implement|introduce|support|rename|move|refactor|extract|inline|simplify|deprecate|remove|drop|update|improve|optimi[sz]e|speed)\b/i
export const CLOSES = /\b(?:fix(?:e[sd])?|close[sd]?|resolve[sd]?):? +\S*\d/i
export const FIXES = /\b(?:fix(?:e[sd]|ing)?|bug|regression|work ?around)\b/i
export const REVERTS = /^(?:[\w./-]+: )?(?:revert(?:s|ed)?|back(?:ed)? out|roll(?:ed)? back)\b:? */i

/** The reverted change did harm. */
export const HARM =
  /\b(?:caus(?:e[sd]|ing)|br(?:oke|eaks?|eaking)|regress\w+|fail(?:s|ed|ing)?|crash\w*|slow(?:er|ed|s)?|had (?:issues|problems)|turn(?:s|ed) out|(?:does|did)(?: not|n't) work|still (?:needed|used|required)|rel(?:y|ies|ied) on)\b/i
export const REASON = /\b(?:because|since|due to|turn(?:s|ed) out that)\b/i
/** A revert that says nothing against the change itself. */
export const HOUSEKEEPING =
  /\b(?:temporar\w+|accident\w*|unintended|unrelated|by mistake|wrong branch|no longer (?:needed|necessary)|not (?:be )?(?:needed|necessary)|(?:should not|shouldn't) (?:go|have)|re-?introduce\w*|re-?land\w*|release)\b/i
/** It says that an earlier fix did not hold. */
export const CAME_BACK =
  /\b(?:previous|earlier|first|original|prior|last) (?:fix|attempt|patch)\b[^.]{0,140}?\b(?:(?:not|n't|in) ?(?:sufficient|enough|complete)|only|missed|did(?: not|n't)|failed)/i
