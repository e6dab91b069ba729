export const OUTPUT_KINDS = ['brief', 'related', 'prior-art'] as const
export type OutputKind = (typeof OUTPUT_KINDS)[number]

export const OUTPUT_NAMES: Record<OutputKind, { tab: string; noun: string }> = {
  brief: { tab: 'Brief', noun: 'brief' },
  related: { tab: 'Related work', noun: 'report' },
  'prior-art': { tab: 'Prior art', noun: 'prior art' },
}
