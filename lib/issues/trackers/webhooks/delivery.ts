import { z } from 'zod'

/** One that is deferred could not be read at once, and is left to the next sync. */
export const deliveryStatusSchema = z.enum(['waiting', 'read', 'ignored', 'deferred'])
export type DeliveryStatus = z.infer<typeof deliveryStatusSchema>

export const KEPT_DELIVERIES = 50
