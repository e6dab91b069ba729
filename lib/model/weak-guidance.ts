/** The ways in which an entry's guidance can leave its reader with nothing to do. */
export const WEAKNESSES = ['missing', 'lead-in', 'vague'] as const
export type Weakness = (typeof WEAKNESSES)[number]

export const WEAKNESS_WORDS: Record<Weakness, { label: string; reason: string }> = {
  missing: {
    label: 'No advice',
    reason:
      'It has no guidance, and no part of its text is headed as a solution, a rule or a lesson.',
  },
  'lead-in': {
    label: 'Only a lead-in',
    reason: 'Its guidance ends by announcing something that does not follow.',
  },
  vague: {
    label: 'Too vague',
    reason: 'Its guidance does not say what was done, or what to do.',
  },
}

/** A database filter. It names each weakness, so that the index serves it. */
export const HAS_WEAK_GUIDANCE = { status: 'active', weakGuidance: { in: [...WEAKNESSES] } }
