import iconv from 'iconv-lite'
import { chardet } from 'jschardet'

export const WESTERN = 'Windows-1252'
/** Those that Cairn reads, by the detector's names for them. */
const ENCODINGS = [
  ...['ascii', 'utf-8', 'utf-16', 'utf-16-le', 'utf-16-be'],
  ...['cp1250', 'cp1251', 'cp1252', 'cp1253', 'koi8-r'],
  ...['cp932', 'euc_jis_2004', 'cp949', 'gb18030', 'big5hkscs'],
]

/** A few accented letters fit many encodings, so an unsure answer means the commonest. */
export function encodingOf(bytes: Uint8Array): string {
  const options = { includeEncodings: ENCODINGS, maxBytes: bytes.length || 1 }
  const { encoding, confidence } = chardet.detect(bytes, options)
  return confidence > chardet.MINIMUM_THRESHOLD ? (encoding ?? 'utf-8') : WESTERN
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
  if (original.length === 0) return Buffer.from(text)
  const encoding = encodingOf(original)
  const addBOM =
    iconv.decode(original.subarray(0, 4), encoding, { stripBOM: false })[0] === '\uFEFF'
  const bytes = iconv.encode(text, encoding, { addBOM })
  return decodeText(bytes) === text ? bytes : Buffer.from(text)
}
