import { isUtf8 } from 'node:buffer'
import iconv from 'iconv-lite'
import { chardet } from 'jschardet'

export const WESTERN = 'Windows-1252'
/** Those that Cairn reads, by the detector's names for them. */
const ENCODINGS = [
  ...['utf-8', 'utf-16', 'utf-16-le', 'utf-16-be'],
  ...['cp1250', 'cp1251', 'cp1252', 'cp1253', 'koi8-r'],
  ...['cp932', 'cp949', 'gb18030', 'big5hkscs'],
]

/** A few accented letters fit many encodings, so an unsure answer is not taken. */
export function encodingOf(bytes: Uint8Array): string {
  if (isDamagedUtf8(bytes)) return 'utf-8'
  const options = { includeEncodings: ENCODINGS, maxBytes: bytes.length || 1 }
  const { encoding, confidence } = chardet.detect(bytes, options)
  if (encoding && confidence > chardet.MINIMUM_THRESHOLD) return encoding
  return isUtf8(bytes) ? 'utf-8' : WESTERN
}

/** The detector rules UTF-8 out for one bad byte, which would garble all the rest. */
function isDamagedUtf8(bytes: Uint8Array): boolean {
  const beyondAscii = isUtf8(bytes) ? '' : iconv.decode(bytes, 'utf-8').replace(/[\0-\x7F]+/g, '')
  return beyondAscii.replaceAll('\uFFFD', '').length > 0.8 * beyondAscii.length
}

export function decodeText(bytes: Uint8Array, encoding = encodingOf(bytes)): string {
  return iconv.decode(bytes, encoding)
}

/** Null for a binary file. Terminal colour codes and the like do not make it one. */
export function textOf(bytes: Uint8Array): string | null {
  const text = decodeText(bytes)
  return text.includes('\0') ? null : text
}

/** Text in the encoding of the file that it replaces, or in UTF-8 if that cannot hold it. */
export function encodeLike(original: Uint8Array, text: string): Uint8Array {
  const encoding = encodingOf(original)
  const addBOM =
    iconv.decode(original.subarray(0, 4), encoding, { stripBOM: false })[0] === '\uFEFF'
  const bytes = iconv.encode(text, encoding, { addBOM })
  return decodeText(bytes) === text ? bytes : Buffer.from(text)
}
