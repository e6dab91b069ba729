/** What applies to some files or to a change. Its keys are a promise to people's scripts. */
export interface Applies {
  entries: { id: string; title: string; guidance: string; reason: string }[]
  /** `names` are what the entry cites and the change removes or renames. */
  outdated: { id: string; title: string; names: string[] }[]
  /** How many more did not fit the budget. Absent if all did. */
  moreOutdated?: number
}

export function applyingLine({ id, title, guidance, reason }: Applies['entries'][number]): string {
  return `- **${title}** (${id})${guidance && ` — ${guidance}`}${reason && `\n  - ${reason}`}`
}

export function outdatedLine({ id, title, names }: Applies['outdated'][number]): string {
  return `- **${title}** (${id}) — cites ${names.map((name) => `\`${name}\``).join(', ')}`
}

export function outdatedHeading({ moreOutdated }: Applies): string {
  const more = moreOutdated ? ` (and ${moreOutdated} more, past the token budget)` : ''
  return `The change removes or renames what these entries cite${more}:`
}
