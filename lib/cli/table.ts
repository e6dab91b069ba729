/** Lines with aligned columns. The last column is left as it is, so it may be any length. */
export function table(rows: (string | number)[][]): string {
  const widths: number[] = []
  for (const row of rows) {
    for (const [column, cell] of row.entries()) {
      widths[column] = Math.max(widths[column] ?? 0, String(cell).length)
    }
  }
  const pad = (cell: string | number, column: number, row: unknown[]): string =>
    column === row.length - 1 ? String(cell) : String(cell).padEnd(widths[column]!)
  return rows.map((row) => row.map(pad).join('  ')).join('\n')
}
