import { groupBy, unique } from '@/lib/core/lists'
import { shorten } from '@/lib/core/wording'
import type { ChangeRow } from '@/lib/db/rows'
import { pullRequestOf, readMergeLine, withoutPullRequest } from './merge-message'
import type { PlannedChange } from './plan-changes'
import type { ChangedFile, Commit } from './read-commits'
import {
  issuesInBranch,
  issuesInMessage,
  revertedTitle,
  revertsIn,
  type Reference,
} from './references'

/** All that git says of a change, less its secrets. */
export interface RawChange extends PlannedChange {
  own: Commit
  merged: Commit[]
  files: ChangedFile[]
}

export interface NewChange extends Omit<
  ChangeRow,
  'id' | 'projectId' | 'changedAt' | 'revertedBy' | 'isPartlyReverted'
> {
  files: ChangedFile[]
  branchCommits: string[]
  references: Reference[]
}

const MAX_TITLE_LENGTH = 300
const MAX_BODY_LENGTH = 20_000
const MAX_REFERENCES = 500
/** Past this many files, only renames are kept, since those have to be followed. */
const MAX_FILES = 300
const BULK_FILES = 100
/** From this many files, a title that speaks of formatting is believed. */
const REFORMATTED_FILES = 10

const REFORMATTING =
  /^style\b|\b(?:re-?format\w*|(?:code|auto)[ -]?format\w*|format(?:ted)? (?:all|the code|code|with)|prettier|(?:with|apply|run) black|gofmt|rustfmt|cargo fmt|clang-format|isort|whitespace|line endings|re-?indent\w*|(?:license|copyright) (?:headers?|years?))\b/i
const BOT = /\[bot\]|[ _-]bot(?:$|@)|^(?:dependabot|renovate|greenkeeper|github[ -]actions?)\b/i
/** These commit as bots, but do what a person asked for. */
const CODING_AGENT = /copilot|claude|codex|cursor|devin|jules|opencode/i
/** Lines that say who took part or where it was merged, and nothing of the work. */
const TRAILER = /^(?:[A-Za-z-]+-by: |Change-Id: |See merge request ).*\n?/gim
/** The lines in which a revert repeats the earlier message, whose "Fixes" is not its own. */
const QUOTED_BY_REVERT = /^(?:(?:\* )?Revert|[> \t]).*/gim

export function describeChange(raw: RawChange, repositoryName: string | null): NewChange {
  const { commit, position, branchCommits, own, merged, files } = raw
  // Merges within the branch only caught up with others' work.
  const work = merged.filter(({ subject }) => !readMergeLine(subject))
  const { title, body } = messageOf(own, work)
  const branch = raw.branch ?? readMergeLine(own.subject)?.branch ?? null
  const author = mainAuthorOf(work) ?? own
  const isByBot = isBot(author)
  return {
    commit,
    position,
    branchCommits,
    branch,
    title: shorten(withoutPullRequest(title), MAX_TITLE_LENGTH) || 'No message',
    body: shorten(body, MAX_BODY_LENGTH),
    author: shorten(author.author, MAX_TITLE_LENGTH),
    committedAt: own.committedAt,
    pullRequest: pullRequestOf(own.subject, own.body),
    files: files
      .filter(({ oldPath }, at) => at < MAX_FILES || oldPath)
      .filter(({ path, oldPath }) => canBeIndexed(path) && canBeIndexed(oldPath ?? '')),
    fileCount: files.length,
    isByBot,
    isBulk: files.length >= (REFORMATTING.test(title) ? REFORMATTED_FILES : BULK_FILES),
    references: distinct([
      ...[own, ...work].flatMap(({ subject, body }) => revertsIn(subject, body)),
      ...[own, ...work].flatMap((each) => issuesOf(each, isByBot, repositoryName)),
      ...(branch && !isByBot ? issuesInBranch(branch) : []),
      // So that it is looked for by its title, where the message names no commit.
      ...(revertedTitle(title) ? [{ kind: 'reverts', target: '' } as const] : []),
    ]),
  }
}

/** A merge's first line is git's or the host's, so the title is the next thing that a person wrote. */
function messageOf(own: Commit, work: Commit[]): { title: string; body: string } {
  const mergeLine = readMergeLine(own.subject)
  const ownBody = plain(own.body)
  const [firstLine = ''] = /^(?:#? ?Conflicts:|\* )/.test(ownBody) ? [] : ownBody.split('\n')
  const title = mergeLine
    ? (mergeLine.title ?? (firstLine || (work[0]?.subject ?? own.subject)))
    : own.subject
  const rest = (text: string): string =>
    `${text}\n`.startsWith(`${title}\n`) ? text.slice(title.length).trim() : text
  const texts = [ownBody, ...work.map(({ subject, body }) => plain(`${subject}\n\n${body}`))]
  return { title, body: unique(texts.map(rest).filter(Boolean)).join('\n\n') }
}

function plain(text: string): string {
  return text.replace(TRAILER, '').trim()
}

function issuesOf(commit: Commit, isByBot: boolean, repositoryName: string | null): Reference[] {
  // GitHub ends a squash with its pull request's number. A person may end a title with an issue's.
  const isByHost = commit.committerEmail === 'noreply@github.com'
  const subject = isByHost ? withoutPullRequest(commit.subject) : commit.subject
  const mergeLine = readMergeLine(subject)
  // A bot's body quotes other projects' release notes, with their issues' numbers.
  const lines = [
    mergeLine ? (mergeLine.title ?? mergeLine.rest) : subject,
    isByBot ? '' : plain(commit.body),
  ]
  const text = lines.join('\n').slice(0, MAX_BODY_LENGTH)
  const isRevert = /^Revert\b/i.test(mergeLine ? (mergeLine.title ?? commit.body) : subject)
  if (!isRevert) return issuesInMessage(text, repositoryName)
  const quoted = issuesInMessage(text.match(QUOTED_BY_REVERT)?.join('\n') ?? '', repositoryName)
  return [
    ...issuesInMessage(text.replace(QUOTED_BY_REVERT, ''), repositoryName),
    ...quoted.map(({ target }) => ({ kind: 'mentions', target }) as const),
  ]
}

function mainAuthorOf(commits: Commit[]): Commit | undefined {
  const people = commits.filter((commit) => !isBot(commit))
  const byAuthor = groupBy(people.length > 0 ? people : commits, ({ author }) => author)
  return [...byAuthor.values()].sort((a, b) => b.length - a.length)[0]?.[0]
}

function isBot({ author, authorEmail }: Commit): boolean {
  return (BOT.test(author) || BOT.test(authorEmail)) && !CODING_AGENT.test(author)
}

/** Where there are too many, plain words go first, since they are seldom ids. */
function distinct(references: Reference[]): Reference[] {
  const isWords = ({ kind, target }: Reference): number =>
    Number(kind === 'mentions' && !/\d/.test(target))
  const kept = references.filter(({ target }) => canBeIndexed(target))
  return [...new Map(kept.map((each) => [`${each.kind} ${each.target}`, each])).values()]
    .sort((a, b) => isWords(a) - isWords(b))
    .slice(0, MAX_REFERENCES)
}

/** PostgreSQL refuses a key of over 2,700 bytes, and one such commit would fail every reading. */
function canBeIndexed(text: string): boolean {
  return Buffer.byteLength(text) <= 2000
}
