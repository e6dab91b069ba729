/** A Markdown table whose header is the first row. */
export function printTable([header = [], ...rows]: string[][]): string {
  const print = (cells: string[]): string =>
    `| ${cells.map((cell) => cell.trim().replaceAll('|', '\\|')).join(' | ')} |`
  return ['', ...[header, header.map(() => '---'), ...rows].map(print), ''].join('\n')
}
