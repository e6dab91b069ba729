export function wordSet(words: string): ReadonlySet<string> {
  return new Set(words.trim().split(/\s+/))
}

/** Words with no subject of their own. They are not indexed. */
export const STOP_WORDS = wordSet(`
  a about again all also am an and any are as at be because been being both but by can
  cannot could did do does doing each either etc for from had
  has have having he her here him his how however i i'd i'll i'm i've if in into is
  it it's its itself just may me might more most much must my no nor not of on one onto or
  other our ours own per please rather shall she should so some such than thank thanks
  that that's the their them then there there's these they this those though thus to too upon us
  very via was we we'll we're we've were what when whenever where whether which
  while who whom whose why will with would yet you you're your
`)

/**
 * Words that turn up in engineering prose whatever its subject. A large library learns this from
 * its own counts; a small one has to be told, or sharing "use" and "set" would be a match.
 */
export const COMMON_WORDS = wordSet(`
  able above acceptance across actual actually add adjust after against ago allow almost alone
  along already always another anything anyway app appear application apply approach appropriate
  area around ask assume available avoid away back bad base basic become before begin behavior
  behaviour behind below best better between big bit bring broken bug call came case cause change
  check clean clear clearly code come common complete consider consistent contain context continue
  correct correctly cover create criteria current currently data day decide default define
  deliverable depend describe description detail different direct directly done down due during
  early easy else empty enable end enough ensure entire error even ever every everything exact
  exactly example exist expect explicit explicitly extra fail failure far feature few file final
  find fine first fix follow found four full fully function further future general get give given
  go goal goes going gone good got great handle happen hard help high hold idea implement
  implementation important improve include inside instead introduce issue keep kept key kind know
  known large last late later least leave left less let level like likely line little live long
  longer look lot low made main make manual many matter mean method minimal miss move name near
  necessary need never new next none normal note nothing now number off often old once only open
  option optional otherwise out outcome outside over overview part pass pattern people perform
  place plan point possible prefer present pretty prevent previous probably problem produce project
  proper properly provide put quick quite read real really reason receive reference relate relevant
  remain remove replace report reproduce require requirement rest result return right run said same
  say scope second see seem seen separate set several short show shown side similar simple simply
  since single small solution solve someone something sometimes soon specific src start stay step still
  stop story success successful suggest summary support sure system take taken task tell test text
  thing think three through time today together top treat tried true try turn twice two type under
  until up update use useful user usual valid value verify version want way week well went whole
  within without work write written wrong yes
`)
