/** Confidence is in whole hundredths, so that 0.4 − 0.2 is exactly 0.2. */
export const STARTING_CONFIDENCE = 50

/** confidence × (1 + ln(timesApplied + 1)). Age never lowers it. */
export function retentionOf(entry: { confidence: number; timesApplied: number }): number {
  return (entry.confidence / 100) * (1 + Math.log(entry.timesApplied + 1))
}

export function formatConfidence(hundredths: number): string {
  return (hundredths / 100).toFixed(2)
}
