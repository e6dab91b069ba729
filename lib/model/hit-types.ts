export const HIT_TYPES = ['entry', 'issue', 'file', 'change'] as const
export type HitType = (typeof HIT_TYPES)[number]
