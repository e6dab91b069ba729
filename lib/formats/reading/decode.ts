import { constants } from 'node:buffer'
import { gunzipSync } from 'node:zlib'
import { systemCodeOf } from '@/lib/core/app-error'
import { sizeLimit } from '@/lib/core/limits'
import { UnreadableError } from './unreadable-error'

/** Windows-1252's 0x80 to 0x9F. Node 20's decoder reads them as Latin-1's control characters. */
const WINDOWS_PUNCTUATION = '€\x81‚ƒ„…†‡ˆ‰Š‹Œ\x8DŽ\x8F\x90‘’“”•–—˜™š›œ\x9DžŸ'
const UTF8_SEQUENCE = /[\xC2-\xDF][\x80-\xBF]|[\xE0-\xEF][\x80-\xBF]{2}|[\xF0-\xF4][\x80-\xBF]{3}/g

type Warn = (line: number, message: string) => void

/** A file's text with LF line ends, however it was compressed and encoded. */
export function decodeFile(bytes: Uint8Array, warn: Warn): string {
  const isGzip = bytes[0] === 0x1f && bytes[1] === 0x8b
  const text = decodeText(isGzip ? gunzip(bytes) : bytes)
    .replace(/\r+\n?/g, (ends) => (ends.endsWith('\n') ? '\n' : '\n'.repeat(ends.length)))
    // A byte order mark also turns up inside files that were joined, and DOS ends with ^Z.
    .replace(/^\uFEFF+/gm, '')
    .replace(/\x1A\s*$/, '')
  const firstNul = text.indexOf('\0')
  if (firstNul < 0) return text
  warn(lineAt(text, firstNul), 'NUL characters were removed, since text cannot hold them.')
  return text.replaceAll('\0', '')
}

export function decodeText(bytes: Uint8Array): string {
  if (bytes.length > constants.MAX_STRING_LENGTH) throw tooLarge()
  const wideEncoding = utf16EncodingOf(bytes)
  if (wideEncoding) return new TextDecoder(wideEncoding).decode(bytes)
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes)
  } catch {
    return decodeMixed(bytes)
  }
}

/** Null for a binary file. Terminal colour codes and the like do not make it one. */
export function textOf(bytes: Uint8Array): string | null {
  const text = decodeText(bytes)
  return text.includes('\0') ? null : text
}

export function lineAt(text: string, offset: number): number {
  let line = 1
  for (let at = text.indexOf('\n'); at >= 0 && at < offset; at = text.indexOf('\n', at + 1)) {
    line += 1
  }
  return line
}

function utf16EncodingOf([first, second, third, fourth]: Uint8Array): string | null {
  if (first === 0xff && second === 0xfe) return 'utf-16le'
  if (first === 0xfe && second === 0xff) return 'utf-16be'
  if (first && third && second === 0 && fourth === 0) return 'utf-16le'
  if (second && fourth && first === 0 && third === 0) return 'utf-16be'
  return null
}

/** Windows-1252, but keeping whatever is valid UTF-8, for files that two editors have saved. */
function decodeMixed(bytes: Uint8Array): string {
  const pieces = Buffer.from(bytes)
    .toString('latin1')
    .split(new RegExp(`((?:${UTF8_SEQUENCE.source}){1,1000})`))
  return pieces
    .map((piece, at) =>
      at % 2 === 1
        ? Buffer.from(piece, 'latin1').toString('utf8')
        : piece.replace(/[\x80-\x9F]/g, (byte) => WINDOWS_PUNCTUATION[byte.charCodeAt(0) - 0x80]!),
    )
    .join('')
}

function gunzip(bytes: Uint8Array): Uint8Array {
  try {
    return gunzipSync(bytes, { maxOutputLength: constants.MAX_STRING_LENGTH })
  } catch (error) {
    if (systemCodeOf(error) === 'ERR_BUFFER_TOO_LARGE') throw tooLarge()
    throw new UnreadableError('The gzip data is damaged or cut short.')
  }
}

function tooLarge(): UnreadableError {
  return new UnreadableError(`One file holds at most ${sizeLimit('fileBytes')} of text; split it.`)
}
