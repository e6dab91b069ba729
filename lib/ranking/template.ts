import { crc32 } from 'node:zlib'
import { unique } from '@/lib/core/lists'

const MIN_ISSUES = 3
/** One shared line by itself is a greeting, or an error that many have met. */
const MIN_LINES = 2
/** A template stands around what people paste, so the middle of a long text is passed over. */
const LINES_READ = { opening: 150, ending: 50 }
const MAX_LINE_LENGTH = 1000
/** The prompt of a line that people fill in: "Browser: " or "**Browser** ". */
const PROMPT = /^(?:[^:]{1,60}:[*_]*|\W{0,4}\*\*[^*]{1,60}\*\*)\s/
/** A bullet, a number or a tick, and then all punctuation. */
const MARKUP = /^[^\p{L}\p{N}]*(?:\d+[.)]|x\])|[^\p{L}\p{N}]+/gu
/** What a template puts before a title: "[Feature request]: ". */
const TITLE_TAG = /^\[[^\]]{1,60}\]:?\s*/
/** A rarer tag names a part of the product, which is evidence. */
const MIN_TAG_SHARE = 0.1
/** An error or a stack frame. However many issues quote it, it is their subject. */
const FAULT =
  /\w(?:Error|Exception)\b|^\W*(?:error|fatal|panic)\S*: *\w|^\s*at \S+ ?\(|\w\.\w{1,5}(?::|", line )\d|^Traceback /i
const FENCED = /^ *```[^]*?^ *```/gm
/** The hash of a line that has only markup. */
const NO_WORDS = 0

/** The wording that many of a tracker's issues share. It says nothing about any one of them. */
export class Template {
  private wording = new Set<number>()
  private readonly hashesByIssue = new Map<string, number[]>()
  private readonly issueCounts = new Map<number, number>()
  /** Those that at least MIN_ISSUES have. */
  private readonly repeated = new Set<number>()
  private readonly titleTags = new Set<number>()
  private readonly outdated = new Set<string>()

  /** Counts an issue's lines, in place of any that it had. */
  set(id: string, { title, body }: { title: string; body: string }): void {
    this.delete(id)
    const lines = linesOf(body.replace(FENCED, ''))
      .filter(isRead)
      .filter((line) => !FAULT.test(line))
    const tag = hashOfTag(title)
    const hashes = unique([tag, ...lines.flatMap((line) => [hashOf(line), hashOf(promptOf(line))])])
    this.titleTags.add(tag)
    this.hashesByIssue.set(id, hashes)
    for (const hash of hashes) this.count(hash, 1)
  }

  delete(id: string): void {
    for (const hash of this.hashesByIssue.get(id) ?? []) this.count(hash, -1)
    this.hashesByIssue.delete(id)
    this.outdated.delete(id)
  }

  /** What a person wrote, and what came with the template. */
  split(text: string): { own: string; given: string } {
    if (this.wording.size === 0) return { own: text, given: '' }
    const lines = linesOf(text)
    const given = lines.map((line, at) => (isRead(line, at, lines) ? this.givenIn(line) : ''))
    if (unique(given.filter(Boolean)).length < MIN_LINES) return { own: text, given: '' }
    return {
      own: lines.map((line, at) => line.slice(given[at]!.length)).join('\n'),
      given: given.filter(Boolean).join('\n'),
    }
  }

  splitTitle(title: string): { own: string; given: string } {
    const own = this.wording.has(hashOfTag(title)) ? title.replace(TITLE_TAG, '') : title
    return { own, given: title.slice(0, title.length - own.length) }
  }

  has(line: string): boolean {
    return this.wording.has(hashOf(line))
  }

  /**
   * Takes the wording from the issues as they now are, whatever order they came in. Returns those
   * that were set under other wording, and have to be set again.
   */
  settle(): string[] {
    const before = this.wording
    const after = new Set([...this.repeated].filter((hash) => this.isWidespread(hash)))
    const changed = new Set(
      [...before, ...after].filter((hash) => before.has(hash) !== after.has(hash)),
    )
    this.wording = after
    if (changed.size > 0) {
      for (const [id, hashes] of this.hashesByIssue)
        if (hashes.some((hash) => changed.has(hash))) this.outdated.add(id)
    }
    return [...this.outdated]
  }

  private isWidespread(hash: number): boolean {
    const [count, { size }] = [this.issueCounts.get(hash)!, this.hashesByIssue]
    return (
      count >= issuesNeeded(size) && (!this.titleTags.has(hash) || count >= MIN_TAG_SHARE * size)
    )
  }

  private givenIn(line: string): string {
    return [line, promptOf(line)].find((part) => this.has(part)) ?? ''
  }

  private count(hash: number, change: 1 | -1): void {
    if (hash === NO_WORDS) return
    const count = (this.issueCounts.get(hash) ?? 0) + change
    if (count === 0) this.issueCounts.delete(hash)
    else this.issueCounts.set(hash, count)
    if (count >= MIN_ISSUES) this.repeated.add(hash)
    else this.repeated.delete(hash)
  }
}

/**
 * A few issues may share a line by their subject, such as an error message. The bar rises slower
 * than the tracker grows, since each template is used by only some: 4 of 10, 18 of 1,000.
 */
function issuesNeeded(trackerSize: number): number {
  return Math.max(MIN_ISSUES, 2 + Math.sqrt(trackerSize) / 2)
}

/** Some trackers hold descriptions whose line ends were saved as a backslash and an n. */
function linesOf(text: string): string[] {
  return text.split(text.includes('\n') ? '\n' : '\\n')
}

function isRead(line: string, at: number, { length }: string[]): boolean {
  const isNearAnEnd = at < LINES_READ.opening || at >= length - LINES_READ.ending
  return isNearAnEnd && line.length <= MAX_LINE_LENGTH
}

function promptOf(line: string): string {
  return PROMPT.exec(line)?.[0] ?? ''
}

/** It differs from the hash of a line with the same words. */
function hashOfTag(title: string): number {
  const tag = TITLE_TAG.exec(title)?.[0]
  return tag ? ~hashOf(tag) : NO_WORDS
}

/** A small integer takes far less memory than the line would. */
function hashOf(line: string): number {
  return crc32(line.toLowerCase().replace(MARKUP, '')) | 0
}
