// The verbs in which changes are told, in each of their forms. It stands in for a dictionary.

export interface Verb {
  base: string
  form: 'base' | 'past' | 'ing' | 's'
}

const BASES = `
  accept add adjust alias align allow anchor append apply assign attach avoid await batch bind
  block bootstrap bound bring build bump bundle bypass cache call cancel cap capture cast catch
  change check clamp clean clear clone close coerce collect combine comment commit compare compile
  compute configure connect consolidate convert copy correct count create cut debounce declare
  decode decrease deduplicate default defer define delay delete deploy derive destroy detect disable
  discard do downgrade drain drop edit emit enable encode enforce ensure escape exclude expand
  export expose extend extract fall fetch fill filter flip flush force format forward free freeze
  gate generate give grant group guard handle harden hide hoist hold ignore implement import include
  increase initialise initialize inject inline insert install introduce invalidate invoke keep kill
  launch leave let lift limit link list load lock log look loosen lower make map mark match memoize
  merge migrate mock modify mount move narrow normalise normalize omit open order override pad parse
  pass patch persist pick pin place point poll populate prefer prefix prepend preserve prevent
  propagate provide prune publish pull purge push put quote raise re-export re-run read rebase
  reboot rebuild recompute reconnect record recreate redeploy redirect reduce refactor refresh regenerate register
  reinstall reject relax release reload remove rename render renew reorder repair replace request require
  rerun reset resize resolve restart restore restrict restructure retry return reuse reverse revert
  revoke rework rewrite roll rotate round route run sanitise sanitize save scale scope seed select send
  separate serialise serialize serve set shift shorten show shrink simplify skip snap sort specify
  split start stash stay stick stop store stream strip stub supply suppress swap switch symlink sync take
  teach tell throttle throw tighten track treat trigger trim truncate turn uninstall unregister
  unset unwrap update upgrade use validate wait warn whitelist widen wipe wire wrap write
`
const IRREGULAR_PASTS = `
  bind:bound bring:brought build:built catch:caught do:did fall:fell freeze:froze give:gave
  hide:hid hold:held keep:kept leave:left make:made re-run:re-ran rebuild:rebuilt rerun:reran
  rewrite:rewrote rewrite:rewritten run:ran send:sent shrink:shrank stick:stuck take:took
  teach:taught tell:told throw:threw write:wrote give:given take:taken write:written
`

const VERBS = new Map<string, Verb>()
for (const pair of IRREGULAR_PASTS.trim().split(/\s+/)) {
  const [base = '', past = ''] = pair.split(':')
  VERBS.set(past, { base, form: 'past' })
}
for (const base of BASES.trim().split(/\s+/)) {
  // Whether the last letter doubles is not known, and the spelling that is no word does no harm.
  const stems = [base.replace(/e$/, ''), base + base.at(-1), base.replace(/y$/, 'i')]
  for (const stem of stems) {
    VERBS.set(`${stem}ed`, { base, form: 'past' })
    VERBS.set(`${stem}ing`, { base, form: 'ing' })
    VERBS.set(`${stem}es`, { base, form: 's' })
  }
  VERBS.set(`${base}s`, { base, form: 's' })
  VERBS.set(base, { base, form: 'base' })
}

export function verbOf(word: string): Verb | undefined {
  return VERBS.get(word.toLowerCase())
}
