import { isUtf8 } from 'node:buffer'
import { decodeText, encodingOf, WESTERN } from '@/lib/core/decode-text'
import { unpack } from './unpack'
import { UnreadableError } from './unreadable-error'

/** What another alphabet, or UTF-8, looks like in Windows-1252. */
const GARBLED = /[À-ÿ]{4}|Ã[\xA0-¿]|â€|[Â-ï][^\0-\x7FÀ-ÿ]+[Â-ï][^\0-\x7FÀ-ÿ]/

type Warn = (line: number, message: string) => void

/** A file's text with LF line ends, however it was compressed and encoded. */
export function decodeFile(bytes: Uint8Array, warn: Warn): string {
  const plain = unpack(bytes)
  const encoding = encodingOf(plain)
  const decoded = decodeText(plain, encoding)
  const garbledAt = encoding === WESTERN ? decoded.search(GARBLED) : -1
  if (garbledAt >= 0)
    throw new UnreadableError(
      'This line would be garbled: the file mixes encodings, or its encoding is unclear. Save it as UTF-8.',
      lineAt(decoded, garbledAt),
    )
  if (encoding !== WESTERN && !/^(?:utf|ascii)/i.test(encoding))
    warn(1, `This file was read as ${encoding}. If its text looks wrong, save it as UTF-8.`)
  const damagedLine = damagedLineOf(plain, decoded)
  // Binary data is refused by its reader, and saving it anew would not help.
  if (damagedLine && !/[\x01-\x08]/.test(decoded))
    warn(
      damagedLine,
      `A character here is not ${encoding}, and was read as \uFFFD. Save the file as UTF-8.`,
    )
  const text = decoded
    .replace(/\r+\n?/g, (ends) => (ends.endsWith('\n') ? '\n' : '\n'.repeat(ends.length)))
    // A byte order mark also turns up inside files that were joined, and DOS ends with ^Z.
    .replace(/^\uFEFF+/gm, '')
    .replace(/\x1A\s*$/, '')
  const firstNul = text.indexOf('\0')
  if (firstNul < 0) return text
  warn(lineAt(text, firstNul), 'NUL characters were removed, since text cannot hold them.')
  return text.replaceAll('\0', '')
}

/** The line of the first byte that could not be read, or 0. Decoding has replaced that byte. */
export function damagedLineOf(bytes: Uint8Array, decoded: string): number {
  const at = isUtf8(bytes) ? -1 : decoded.indexOf('\uFFFD')
  return at < 0 ? 0 : lineAt(decoded, at)
}

export function lineAt(text: string, offset: number): number {
  let line = 1
  for (let at = text.indexOf('\n'); at >= 0 && at < offset; at = text.indexOf('\n', at + 1)) {
    line += 1
  }
  return line
}
