/** One reason to think that an entry applies. */
export interface Ground {
  entryId: string
  /** One of STRENGTHS, plus up to 1 to order those of a kind. */
  strength: number
  reason: string
  /** What the entry calls the code in question, to choose the advice by. */
  names: string[]
  /** It counts only if the change's text is like the entry too. */
  needsText?: boolean
}

export const STRENGTHS = { definition: 4, file: 2, text: 1.5, rule: 1 } as const

/** A longer list of files is a record of what was changed, and not of what the entry is about. */
export const MOST_LISTED = 6
