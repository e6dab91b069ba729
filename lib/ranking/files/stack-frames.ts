const FILE = String.raw`([^\s()"]{1,300}\.[a-z]{1,4})`

/** Python, IPython and pytest print the innermost frame last. */
const INNERMOST_LAST = anyLine(
  String.raw`File "?([^"\n]{1,300}?\.py)"?(?:, line |:)\d`,
  String.raw`(\S{1,300}\.py)(?::\d+: | in )`,
)

const INNERMOST_FIRST = anyLine(
  // Node, Java, C# and Rust
  String.raw`at (?:.{0,300}?[ (])?${FILE}:(?:line )?\d+(?::\d+)?\)?(?: \{)?[ \t]*$`,
  // Firefox and Safari
  String.raw`[^\s@]{0,100}@${FILE}:\d+:\d+`,
  // Ruby, Go and PHP
  String.raw`(?:from )?${FILE}:\d+(?::in | \+0x)`,
  String.raw`#\d+ ${FILE}\(\d+\):`,
)

/** The paths in a text's stack traces, from the frame nearest to the fault outwards. */
export function framePaths(text: string): string[] {
  const pathsBy = (frame: RegExp): string[] =>
    Array.from(text.matchAll(frame), (match) => match.slice(1).join(''))
  return [...pathsBy(INNERMOST_LAST).reverse(), ...pathsBy(INNERMOST_FIRST)]
}

export function withoutFrames(text: string): string {
  return text.replace(INNERMOST_LAST, '').replace(INNERMOST_FIRST, '')
}

function anyLine(...forms: string[]): RegExp {
  return new RegExp(String.raw`^[ \t>]{0,40}(?:${forms.join('|')})`, 'gm')
}
