import { expect, test } from 'vitest'
import { bytesOf } from '@/lib/testing/files'
import { read } from '@/lib/testing/read-formats'
import { codexSays } from '@/lib/testing/transcripts'
import { unpack } from './unpack'

/** A zstd frame with a window of 2 ** `power` bytes, and one block that is stored as it is. */
function frameOf(content: Uint8Array, power = 17) {
  const header = Buffer.from([0x28, 0xb5, 0x2f, 0xfd, 0, (power - 10) << 3, 0, 0, 0])
  header.writeUIntLE((content.length << 3) | 1, 6, 3)
  return Buffer.concat([header, content])
}

/** Four million zero bytes, as the zstd command packs them. */
const ZEROS = Buffer.from(
  'KLUv/QRYVAAAEAAAAQD7/znAAgIAEAACABAAAgAQAAIAEAACABAAAgAQAAIAEAACABAAAgAQAAIAEAACABAAAgAQAAIAEAACABAAAgAQAAIAEAACABAAAgAQAAIAEAACABAAAgAQAAIAEAACABAAAgAQAAIAEAACABAAAgAQAAIAEAACABAAA0gIAFmZaAM=',
  'base64',
)

test('a Codex session is read from zstd, through all of its frames', () => {
  const frames = ['One', 'Two'].map((text) => frameOf(bytesOf([codexSays('user', text)])))
  expect(read({ 'rollout-1.jsonl.zst': Buffer.concat(frames) }).stores).toMatchObject([
    { conversations: [{ turns: [{ text: 'One' }, { text: 'Two' }] }] },
  ])
})

test('zstd is refused when it passes the limit, asks for too much memory or is cut short', () => {
  expect(unpack(ZEROS)).toHaveLength(4_000_000)
  expect(() => unpack(ZEROS, 1_000_000)).toThrow(/at most/)
  expect(() => unpack(Buffer.concat([ZEROS, frameOf(Buffer.from('a'), 30)]))).toThrow(/memory/)
  expect(() => unpack(ZEROS.subarray(0, 40))).toThrow(/damaged or cut short/)
})
