// Builds the product's own index in memory, so that a benchmark can make hundreds of them.
import fs from 'node:fs'
import path from 'node:path'
import { appRoot } from '@/lib/core/app-root'
import { hashOf } from '@/lib/core/hash'
import type { Entry } from '@/lib/db/records/entry'
import type { Issue } from '@/lib/db/records/issue'
import { BLANK_CONTENT } from '@/lib/model/entry'
import { toVector } from '@/lib/ranking/vectors'
import { currentEmbedder } from '@/lib/search/embeddings/current-embedder'
import { ProjectIndex } from '@/lib/search/project-index'
import type { CorpusIssue } from './corpus'

const TEXTS_PER_BATCH = 256

export async function indexOf(
  issues: CorpusIssue[],
  index = new ProjectIndex('benchmark'),
): Promise<ProjectIndex> {
  const add = ({ key, title, body, labels, createdAt }: CorpusIssue): Promise<void> => {
    const unlinked = { sourceId: null, parentKey: null, dependencies: [] as string[] }
    const issue = { id: key, key, title, body, labels, createdAt: new Date(createdAt), ...unlinked }
    return index.setIssue(issue as Issue, [])
  }
  for (const issue of issues) await add(issue)
  const outdated = new Set(index.template.settle())
  for (const issue of issues) if (outdated.has(issue.key)) await add(issue)
  return index
}

/** An issue that stands in for an entry. */
export function asEntry({ key, title, body, createdAt }: CorpusIssue): Entry {
  const standing = { status: 'active', validity: 'valid', derived: [] as string[], sourceId: null }
  return {
    ...BLANK_CONTENT,
    id: key,
    key,
    title,
    body,
    createdAt: new Date(createdAt),
    ...standing,
  } as Entry
}

/** The configured model, with its vectors kept on disk from one run to the next. */
export class Model {
  private readonly embedder = currentEmbedder()!
  private readonly vectors = new Map<string, Int8Array>()
  private readonly file = path.join(appRoot(), '.cairn', 'bench', `${hashOf(this.name)}.vectors`)

  private constructor() {
    fs.mkdirSync(path.dirname(this.file), { recursive: true })
    const lines = fs.existsSync(this.file) ? fs.readFileSync(this.file, 'utf8').split('\n') : []
    for (const [hash, vector] of lines.map((line) => line.split(' '))) {
      if (hash && vector) this.vectors.set(hash, new Int8Array(Buffer.from(vector, 'base64')))
    }
  }

  /** Null, and says why, when there is no model to be had. */
  static async load(): Promise<Model | null> {
    const failure = await currentEmbedder()
      ?.embed(['A first text'])
      .then(() => null, String)
    if (failure === null) return new Model()
    console.log(`Skipping hybrid ranking. ${failure ?? 'Embeddings are off.'}`)
    return null
  }

  get name(): string {
    return currentEmbedder()!.model
  }

  async fill({ vectors: store }: ProjectIndex): Promise<void> {
    while (store!.countWaiting() > 0) {
      const waiting = store!.backlog(TEXTS_PER_BATCH)
      const vectors = await this.embed(waiting.map(({ text }) => text))
      for (const [at, { passage }] of waiting.entries()) store!.add(passage.hash, vectors[at]!)
    }
  }

  /** The query, with its meaning for an index that has been filled. */
  async read(query: CorpusIssue, index: ProjectIndex): Promise<CorpusIssue> {
    const [values] = await this.embed([index.passageOf(query)].filter(Boolean))
    return {
      ...query,
      meaning: values && { vector: toVector(values), baseline: index.vectors!.baseline()! },
    }
  }

  private async embed(texts: string[]): Promise<Int8Array[]> {
    const missing = texts.filter((text) => !this.vectors.has(hashOf(text)))
    const computed = missing.length > 0 ? await this.embedder.embed(missing) : []
    for (const [at, vector] of computed.entries()) {
      const hash = hashOf(missing[at])
      this.vectors.set(hash, vector)
      fs.appendFileSync(this.file, `${hash} ${Buffer.from(vector).toString('base64')}\n`)
    }
    return texts.map((text) => this.vectors.get(hashOf(text))!)
  }
}

export interface Mode {
  name: 'lexical' | 'hybrid'
  /** The queries as this mode ranks them. */
  prepare(index: ProjectIndex, queries: CorpusIssue[]): Promise<CorpusIssue[]>
}

export function modesOf(model: Model | null): Mode[] {
  const lexical: Mode = { name: 'lexical', prepare: async (_index, queries) => queries }
  if (!model) return [lexical]
  const hybrid: Mode = {
    name: 'hybrid',
    async prepare(index, queries) {
      await model.fill(index)
      const prepared: CorpusIssue[] = []
      for (const query of queries) prepared.push(await model.read(query, index))
      return prepared
    },
  }
  return [lexical, hybrid]
}
