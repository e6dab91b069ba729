import { rules } from '@secretlint/secretlint-rule-preset-recommend'

export interface Secret {
  value: string
  /** Such as "github token". */
  kind: string
}

type Scanner = (typeof rules)[number]
type Context = Parameters<Scanner['create']>[0]
type Source = Parameters<NonNullable<ReturnType<Scanner['create']>['file']>>[0]

/** `filter-comments` lets a text switch the scan off, and `gcp` reads the disk. */
const SCANNERS = rules.filter(
  ({ meta }) => !/filter-comments|gcp|basicauth|connection-string/.test(meta.id),
)

/** What secretlint does not know, or would redact too much of. The last group is the secret. */
const PATTERNS: [kind: string, pattern: RegExp][] = [
  [
    'private key',
    /(-----BEGIN [A-Z ]*PRIVATE KEY[A-Z ]*-----(?:[\w+/=\s\\]|(?<=\w)[:,-](?!-)){40,}(?:-----END [A-Z ]+-----)?)/g,
  ],
  // With something before each line, as grep and diff print it.
  [
    'private key',
    /(-----BEGIN [A-Z ]*PRIVATE KEY[A-Z ]*-----(?=\r?\n.{0,300}[\w+/]{40})[^]{40,20000}?-----END [A-Z ]+-----)/g,
  ],
  ['cairn token', /\b(cairn_[0-9a-f]{48})\b/g],
  ['aws key', /\b((?:AKIA|ASIA)[A-Z0-9]{16})\b/g],
  ['stripe key', /\b((?:[sr]k_(?:live|test)|whsec)_[A-Za-z0-9]{16,})/g],
  ['google key', /\b(AIza[\w-]{35})/g],
  ['github token', /\b(gh[pousr]_[A-Za-z0-9]{30,})/g],
  ['api key', /\b(sk-(?=[\w-]{0,200}[A-Za-z0-9]{20})(?=[\w-]{0,200}\d)[\w-]{32,})/g],
  ['signed token', /(?<![\w-])(eyJ[\w-]{8,}\.eyJ[\w-]{8,}\.[\w-]{16,})/g],
  ['password', /:\/\/[^\s:/@?#]{0,100}:(?!\d+[?#])([^\s/"'`<>,]{6,200})@/g],
  ['credential', /\bAuthorization\W{1,6}Basic +([A-Za-z0-9+/]{16,}=*)/gi],
]

/** These match ordinary text too, so the value must also look random. */
const ASSIGNMENTS = [
  /\bBearer +([\w.~+/-]{20,}=*)/g,
  /(?:secret|token|passw(?:or)?d|(?:api|access|private|signing|encryption)[ _-]?key)\w{0,20}["'`*\\]{0,3} {0,20}[:=][ "'`*\\]{0,20}([\w+/!#%&*@-]{16,500}=*)(?![\w(]|\.\w)/gi,
]

const MAY_HOLD_A_SECRET = /(?<![\w+/=!#%&*@-])[\w+/=!#%&*@-]{16}|:\/\/[^\s/]{0,300}@/
const PLACEHOLDER =
  /^[[<{%]|^\$[{(]|^(?:\$[a-z_]+|\*+|x+|password|passwd|secret|changeme|example|postgres|your.*)$/i

export function findSecrets(text: string): Secret[] {
  if (!MAY_HOLD_A_SECRET.test(text)) return []
  const valuesOf = (pattern: RegExp): string[] =>
    Array.from(text.matchAll(pattern), (match) => match[1]!)
  const secrets = [
    ...PATTERNS.flatMap(([kind, pattern]) => valuesOf(pattern).map((value) => ({ kind, value }))),
    ...scan(text),
    ...ASSIGNMENTS.flatMap(valuesOf)
      .filter(looksRandom)
      .map((value) => ({ kind: 'credential', value })),
  ]
  return secrets.filter(({ value }) => !PLACEHOLDER.test(value))
}

/** Names, such as STRIPE_SECRET_KEY or sessionTokenValue, do not change between digits and letters. */
function looksRandom(value: string): boolean {
  return (value.match(/\d[A-Za-z]/g)?.length ?? 0) >= 2
}

/**
 * Runs secretlint's rules without its core, whose profiler keeps every call's timings for the life
 * of the process. A rule passes what it found as the values of its message.
 */
function scan(text: string): Secret[] {
  const secrets: Secret[] = []
  for (const scanner of SCANNERS) {
    const kind = `${scanner.meta.id.replace('@secretlint/secretlint-rule-', '')} secret`
    const context = {
      createTranslator: () => (_message: string, values: Record<string, string>) => values,
      report({ message }: { message: Record<string, string> }): void {
        const found = Object.values(message).filter(
          (value) => value.length >= 16 && text.includes(value),
        )
        secrets.push(...found.map((value) => ({ kind, value })))
      },
    }
    const source = { content: text, ext: '', contentType: 'text' }
    void scanner.create(context as unknown as Context, {}).file?.(source as Source)
  }
  return secrets
}
