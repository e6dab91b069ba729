// The words by which a sentence is known to give an order. Structure decides everything else.

const setOf = (words: string): ReadonlySet<string> => new Set(words.split(/\s+/))

/** At the start of a sentence these are nearly always an order. */
export const VERBS = setOf(
  `accept add adhere adopt aim allow annotate append apply ask assert assign assume avoid await bind
  break bump bypass calculate catch choose clean collect combine compare compute configure confirm connect
  consider convert create declare define delegate delete depend derive describe destructure disable
  discard edit embed emit enable encode encrypt enforce ensure escape exclude explain expose extend
  extract fail favor favour fetch fix follow generate give guard handle hardcode hard-code hide
  ignore implement include initialize inject insert inspect install introduce invent invoke isolate keep
  leave let maintain make mark mention migrate minimize mix modify move mutate normalize omit organize
  overwrite pair parse pass persist pick pin place prefer prefix preserve prevent propagate protect
  provide publish put raise rebase rebuild redact refactor regenerate register reject rely remember
  remove rename render replace represent require rerun re-run reserve resolve respect restart
  restrict reuse rewrite round run sanitize save send separate serialize set ship silence skip
  specify split squash stick stop store strip submit suppress swallow take throw touch translate treat
  try turn update use utilize validate verify wait weaken wrap write`,
)

/** These may as well begin a name, as in "Test files" or "Log levels". */
export const VERBS_OR_NOUNS = setOf(
  `access amend batch block branch build bundle cache call cast change check clear close comment
  commit copy cover default deploy design document drop export filter flag force force-push format
  group hash import index label limit link lint list load lock log map match measure merge mirror
  mock model name nest open order patch print push query queue quote read record reference
  release report request reset retry return review route scope search share show sign sort stage
  start state structure stub style surface switch sync tag target test track type upgrade work`,
)

/** Advice that is made only of these fits any project, and so tells nobody anything. */
export const PLATITUDES = setOf(
  `able accessible accordingly add adhere adjacent aim always applicable apply appropriate
  appropriately approach architecture assume assumption avoid bad best better brief broken careful
  carefully case change check clarity clean clear clearly code codebase coding comment common complex
  complexity component comprehensive concise consider consistency consistent consistently convention
  correct correctly create current defensively descriptive design detail document documentation
  don dry duplication early easy edge effective efficient ensure error essential established everything
  exist existing explicit explicitly favor feature file first focus focused follow function
  functionality good graceful gracefully guideline handle handling helpful idiomatic implement
  implementation important include input keep kiss logic maintain maintainability maintainable make
  match meaningful message method minimal minimize modern modular module must name naming necessary need
  needed never new optimize organize overcomplicate over-engineering pattern performance possible
  practice predictable prefer principle project proper properly provide quality readability readable
  refactor relevant repository responsibility reusable robust rule same secure security self-documenting
  should similar simple simplicity single small solid solution specific standard structure style sure
  surrounding task test thing thorough thoroughly unnecessary update use useful validate variable verbose
  way well work write yagni atomic audience cleverness clutter complete confusion critical degrade
  elegant expected frequently hide improve internal issue large logical mess only overly periodically
  request seriously short stay surface touch tradeoff treat understand understandable unrelated user`,
)

const inWords = (words: string): string => `(?<![\\p{L}-])(?:${words})(?![\\p{L}-])`

/** In Spanish, Portuguese, French, Italian, German, Dutch, Russian, Chinese, Japanese and Korean. */
export const FORBIDS_ABROAD = new RegExp(
  [
    inWords(
      `nunca|jamás|jamais|prohibid[oa]s?|proibid[oa]s?|evit[ae]r?|évite[rz]|interdite?s?|vietato|niemals|verboten|vermeiden?|nooit|никогда|нельзя|запрещ\\p{L}+|избега\\p{L}+`,
    ),
    inWords(
      `ne pas|n[eo] (?:doi|deb)\\p{L}+|não dev\\p{L}+|(?:darf|dürfen) .{0,60}(?:nicht|keine?n?)`,
    ),
    `^(?:não|non|nie|keine?n?|не|ne) \\p{L}|^n['’]\\p{L}+ez |^no \\p{L}+(?:ar|er|ir) `,
    `禁止|严禁|嚴禁|不要|不得|不允许|不能|切勿|请勿|避免|厳禁|ないこと|ないで|ては(?:いけ|なら)|避け|しない(?:。|$)|금지|하지 ?(?:마|말|않는다)`,
  ].join('|'),
  'iu',
)

export const DEMANDS_ABROAD = new RegExp(
  [
    inWords(
      `siempre|sempre|toujours|immer|altijd|всегда|deben?|devem?|devono|doit|doivent|muss|müssen|moet|moeten|должн\\p{L}+|должен|обязательно|obligatori[oa]|obrigatóri[oa]`,
    ),
    `^${inWords(`us(?:a|ar|are)|utili[sz](?:a|ar|e|er|ez)|prefer(?:ir|e|isci)|prefiere|prefira|préfére[rz]|mant(?:ener|én|er|enha)|verwende|nutze|benutze|gebruik|использ(?:уй|уйте|овать)`)}`,
    `(?:verwenden|benutzen|nutzen)\\.?$`,
    `必须|必須|务必|务请|应当|应该|始终|一律|统一使用|优先使用|^请?使用|必ず|常に|ください|べき(?:です|だ|。|$)|こと(?:。|$)|(?:使用|統一|配置|記述|優先)(?:します|する)(?:。|$)|を使う|반드시|항상|해야|사용한다|[할울] 것|하세요`,
  ].join('|'),
  'iu',
)

/** A whole heading or lead-in that says "do not". */
export const FORBIDDING_LABEL_ABROAD =
  /^(?:(?:lo |o |ce )?(?:qu[eé] |qu['’]il )?(?:no|não|nunca|jamás)(?: (?:se )?(?:debes?|deve))?(?: hacer| hagas| fazer| faça)?|(?:à |a )?(?:ne (?:faut )?(?:pas|jamais)(?: faire)?|jamais|éviter|evitar?|evite|evitare)|pro?h?ibi(?:d[oa]s?|ciones|ções)|interdi(?:ts?|ctions)|vietato|mai|non fare|nie(?:mals)?(?: tun)?|nicht(?: tun| erlaubt)?|verbote?n?|(?:zu )?vermeiden|nooit|(?:что |чего )?(?:никогда(?: не)?|нельзя|не)(?: делать)?|запре(?:щено|ты)|.{0,6}(?:禁止|严禁|嚴禁|厳禁)(?:事項|事项|行为|行為|项|操作)?|不要做?(?:的事情?)?|避免|.{0,4}ては(?:いけ|なら)ないこと|やらないこと|避けるべきこと|NG|(?:절대 )?금지 ?(?:사항)?|하지 ?말아야 할 것)$/iu

export const RULES_LABEL_ABROAD =
  /regla|regra|règle|regol[ae]|regeln|richtlinien|convenci|convenç|konvention|правил|规则|規則|规范|規範|约定|規約|ルール|규칙|컨벤션/i
