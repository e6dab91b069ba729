import { sharedCache } from '@/lib/core/cache'
import { groupBy, inBatches, unique } from '@/lib/core/lists'
import { db } from '@/lib/db/client'
import type { CodeNameRow } from '@/lib/db/rows'
import type { Definition, Outline } from '@/lib/model/definition'
import { readFiles } from '../changes/read-commits'
import { matchableText } from '../checkout'
import { outlineOf, withDefinitions } from '../definitions/read-definitions'
import { git, gitBytes } from '../git'
import { resolve, type History } from '../history'

const WORDS_PER_QUERY = 500

/** By a commit or a file's contents, neither of which changes, so the next check parses only what is new. */
const parsedFiles = sharedCache<Definition[]>('parsed-files', {
  maxSize: 200_000,
  sizeCalculation: ({ length }) => length + 1,
})

/** The code at a branch's head and before. Answers are kept, since many entries ask the same. */
export class Code {
  private readonly rows = new Map<string, CodeNameRow[]>()
  private readonly answers = new Map<string, Promise<unknown>>()

  constructor(
    private readonly projectId: string,
    readonly history: History,
  ) {}

  /** Reads many words' rows in few queries, ahead of `changesOf`. */
  async prepare(words: string[]): Promise<void> {
    const unread = unique(words).filter((word) => !this.rows.has(word))
    for (const batch of inBatches(unread, WORDS_PER_QUERY)) {
      const rows = await db().codeName.findMany({
        where: { projectId: this.projectId, word: { in: batch } },
        orderBy: { position: 'desc' },
      })
      const byWord = groupBy(rows, ({ word }) => word)
      for (const word of batch) this.rows.set(word, byWord.get(word) ?? [])
    }
  }

  /** Where and when a word was added or removed, newest first. */
  async changesOf(word: string, kind: 'file' | 'definition'): Promise<CodeNameRow[]> {
    await this.prepare([word])
    return this.rows.get(word)!.filter(({ isFile }) => isFile === (kind === 'file'))
  }

  addedIn(commit: string): Promise<CodeNameRow[]> {
    return this.once(['added', commit], () =>
      db().codeName.findMany({ where: { projectId: this.projectId, commit, isRemoved: false } }),
    )
  }

  /** A row may be left from a branch that is no longer followed. */
  isInHistory(commit: string): Promise<boolean> {
    const { folder, head } = this.history
    return this.once(['ancestor', commit], async () => {
      const beyond = await git(folder, [
        'rev-list',
        '--max-count=1',
        commit,
        `^${head}`,
        '--',
      ]).catch(async (error: unknown) => {
        if (await resolve(folder, commit)) throw error
        return commit
      })
      return beyond === ''
    })
  }

  /** The new paths by the old. */
  renamesIn(commit: string): Promise<Map<string, string>> {
    return this.once(['renames', commit], async () => {
      const { folder } = this.history
      const files = await readFiles(folder, [
        { commit, parent: await resolve(folder, `${commit}^`) },
      ])
      return new Map(
        files.get(commit)?.flatMap(({ path, oldPath }) => (oldPath ? [[oldPath, path]] : [])),
      )
    })
  }

  definitionsAt(rev: string, path: string): Promise<Definition[]> {
    return this.once(['definitions', rev, path], async () => {
      const { folder, head, blobs } = this.history
      const key = [folder, (rev === head && blobs.get(path)) || rev, path].join('\0')
      const parsed = parsedFiles.get(key)
      if (parsed) return parsed
      const { definitions } = await withDefinitions({ path, content: await this.textAt(rev, path) })
      parsedFiles.set(key, definitions)
      return definitions
    })
  }

  outlineAt(rev: string, path: string): Promise<Outline | null> {
    return this.once(['outline', rev, path], async () =>
      outlineOf({ path, content: await this.textAt(rev, path) }),
    )
  }

  /** The files that have the word anywhere. */
  filesWith(word: string): Promise<string[]> {
    const { folder, head } = this.history
    return this.once(['grep', word], async () => {
      const search = ['grep', '-I', '-l', '-z', '-w', '-F', '--no-color', '-e', word, head, '--']
      // It fails when it finds nothing.
      const found = await git(folder, search).catch(() => '')
      return found.split('\0').flatMap((line) => line.slice(head.length + 1) || [])
    })
  }

  /** The newest commit that changed a file. */
  async lastChangeOf(path: string): Promise<string> {
    const { folder, head } = this.history
    const newest = ['--literal-pathspecs', 'rev-list', '--first-parent', '--max-count=1']
    return (await git(folder, [...newest, head, '--', path])).trim() || head
  }

  /** Empty for a file that is not there, or is not text. */
  async textAt(rev: string, path: string): Promise<string> {
    const { folder, head, blobs } = this.history
    const reading = gitBytes(folder, ['cat-file', 'blob', `${rev}:./${path}`])
    const bytes = await reading.catch((error: unknown) => {
      // A failure must not pass for a file that has lost its definitions.
      if (rev === head && blobs.get(path)?.startsWith('100')) throw error
      return null
    })
    return (bytes && matchableText(bytes)) ?? ''
  }

  private once<Answer>(key: string[], ask: () => Promise<Answer>): Promise<Answer> {
    const joined = key.join('\0')
    if (!this.answers.has(joined)) this.answers.set(joined, ask())
    return this.answers.get(joined) as Promise<Answer>
  }
}
