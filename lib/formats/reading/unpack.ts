import { constants } from 'node:buffer'
import { gunzipSync } from 'node:zlib'
import { Decompress } from 'fzstd'
import { systemCodeOf } from '@/lib/core/app-error'
import { sizeLimit } from '@/lib/core/limits'
import { UnreadableError } from './unreadable-error'

const GZIP = [0x1f, 0x8b]
const ZSTD = [0x28, 0xb5, 0x2f, 0xfd]
const ZSTD_BLOCK_BYTES = 128 * 1024
/** What zstd's own command unpacks without being told that it may. */
const ZSTD_WINDOW_BYTES = 128 * 1024 * 1024
/** fzstd moves its whole window for each block. This lets the largest file have one of 8 MB. */
const ZSTD_MOVED_BYTES = (constants.MAX_STRING_LENGTH / ZSTD_BLOCK_BYTES) * 16 * 1024 * 1024

export function isPacked(bytes: Uint8Array): boolean {
  return startsWith(bytes, GZIP) || startsWith(bytes, ZSTD)
}

/** A file's bytes, out of gzip or zstd if they are in one. It stops as soon as they pass the limit. */
export function unpack(bytes: Uint8Array, limit = constants.MAX_STRING_LENGTH): Uint8Array {
  if (bytes.length > limit) throw tooLarge()
  if (!isPacked(bytes)) return bytes
  const isGzip = startsWith(bytes, GZIP)
  try {
    return isGzip ? gunzipSync(bytes, { maxOutputLength: limit }) : unzstd(bytes, limit)
  } catch (error) {
    if (error instanceof UnreadableError) throw error
    if (systemCodeOf(error) === 'ERR_BUFFER_TOO_LARGE') throw tooLarge()
    throw new UnreadableError(`The ${isGzip ? 'gzip' : 'zstd'} data is damaged or cut short.`)
  }
}

function unzstd(bytes: Uint8Array, limit: number): Uint8Array {
  const blocks: Uint8Array[] = []
  let length = 0
  let moved = 0
  for (const { frame, window } of framesOf(
    Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length),
  )) {
    if (window > ZSTD_WINDOW_BYTES) throw tooCostly()
    new Decompress((block) => {
      if ((length += block.length) > limit) throw tooLarge()
      if ((moved += Math.max(window, ZSTD_BLOCK_BYTES)) > ZSTD_MOVED_BYTES) throw tooCostly()
      blocks.push(block.slice())
    }).push(frame, true)
  }
  return Buffer.concat(blocks)
}

/** Each frame with the memory that it asks for (RFC 8878), which fzstd would take unchecked. */
function* framesOf(bytes: Buffer): Generator<{ frame: Buffer; window: number }> {
  for (let start = 0, at = 0; at < bytes.length; start = at) {
    if (bytes.readUInt32LE(at) >>> 4 === 0x184d2a5) {
      at += 8 + bytes.readUInt32LE(at + 4)
      continue
    }
    const flags = bytes.readUInt8(at + 4)
    const isWhole = Boolean(flags & 0x20)
    const descriptor = bytes.readUInt8(at + 5)
    const sizeBytes = [Number(isWhole), 2, 4, 8][flags >> 6]!
    at += (isWhole ? 5 : 6) + [0, 1, 2, 4][flags & 3]!
    const window = isWhole
      ? bytes.subarray(at, at + sizeBytes).reduceRight((size, byte) => size * 256 + byte, 0)
      : 2 ** (7 + (descriptor >> 3)) * (8 + (descriptor & 7))
    at += sizeBytes
    for (let isLast = false; !isLast;) {
      const header = bytes.readUIntLE(at, 3)
      isLast = Boolean(header & 1)
      // A block that repeats one byte holds only that byte.
      at += 3 + ((header & 6) === 2 ? 1 : header >> 3)
    }
    if (flags & 4) at += 4
    yield { frame: bytes.subarray(start, at), window }
  }
}

function startsWith(bytes: Uint8Array, magic: number[]): boolean {
  return magic.every((byte, at) => bytes[at] === byte)
}

function tooLarge(): UnreadableError {
  return new UnreadableError(`One file holds at most ${sizeLimit('fileBytes')} of text; split it.`)
}

function tooCostly(): UnreadableError {
  return new UnreadableError('This zstd file would take too much memory or time. Unpack it first.')
}
