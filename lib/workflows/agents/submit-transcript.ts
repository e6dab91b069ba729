import type { Access } from '@/lib/access/authorize'
import { inWorker, SHORT_TRANSCRIPT } from '@/lib/distill/in-worker'
import { isPacked } from '@/lib/formats/reading/unpack'
import type { DistillerName } from '@/lib/model/conversation'
import type { ImportSummary } from '@/lib/transfer/importing/import-summary'
import { storeTranscript } from './store-transcript'

/** Stores what an agent sends, without holding up the server. */
export function submitTranscript(
  access: Access<'conversation.distill'>,
  bytes: Uint8Array,
  distiller: DistillerName,
): Promise<ImportSummary> {
  // A short file may unpack to any length.
  return bytes.length <= SHORT_TRANSCRIPT && !isPacked(bytes)
    ? storeTranscript.run(access, { bytes, distiller })
    : inWorker(storeTranscript, access, { bytes, distiller })
}
