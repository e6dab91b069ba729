import { groupBy } from '@/lib/core/lists'
import { counted } from '@/lib/core/wording'
import { parseEntryKey } from '@/lib/model/entry'
import type { Claims, EntryRecord, ProblemLog, SourceFile } from '../format'
import { readArtifact } from '../reading/artifacts'
import { checkedEntry } from '../reading/checks'
import { Fields } from '../reading/fields'
import { OPENS_WITH_FRONT_MATTER, readFrontMatter, splitFrontMatter } from '../reading/front-matter'
import { insideStore, stemOf } from '../reading/paths'
import { readPlainEntry } from '../reading/plain-entry'
import { isSignpost } from '../reading/write-up'
import type { Format } from '../writer'
import { artifactsFolderOf, markdownWriter } from './markdown-writer'

const IN_STORE = /^((?:.*?\/)??(?<!conductor\/|\.tiki\/)knowledge)\/(.+)$/i
const ARTIFACT = /^(.*?\.artifacts)\/(.+)$/
const OWN_FIELD =
  /^(?:(?:kind|guidance|applies_?when|signature|confidence|unverified|validity_?scope|invalidated_?when|times_?applied|source_?issue) *:|id: *"?K\d)/im

export const markdown: Format = {
  name: 'markdown',
  label: 'Markdown',
  description: 'One entry in each file, with front matter, in `knowledge/`',
  home: 'knowledge',
  entryWriter: markdownWriter,

  claim(paths) {
    const claims: Claims = new Map()
    for (const path of paths) {
      const [, store, inside = ''] = IN_STORE.exec(path) ?? []
      if (store && (ARTIFACT.test(inside) || (/\.md$/i.test(path) && !isSignpost(path))))
        claims.set(path, store)
    }
    return claims
  },

  placeLooseFile: (name, text) =>
    /\.(?:md|markdown)$/i.test(name) && !isSignpost(name) && OPENS_WITH_FRONT_MATTER.test(text)
      ? `knowledge/${stemOf(name)}.md`
      : null,

  // Blogs, manuals and runbooks have front matter too.
  isGuess: ({ isNamed }, text) => !isNamed && !OWN_FIELD.test(splitFrontMatter(text).yaml ?? ''),

  read(files, log, store) {
    const byFolder = groupBy(
      files,
      ({ path }) => ARTIFACT.exec(insideStore(path, store))?.[1] ?? '',
    )
    const plain: SourceFile[] = []
    const entries = (byFolder.get('') ?? []).flatMap((file) => {
      const path = insideStore(file.path, store)
      const entry = log.file(file, (text) => {
        if (OPENS_WITH_FRONT_MATTER.test(text))
          return readEntry(text, file.label, path, byFolder.get(artifactsFolderOf(path)) ?? [], log)
        plain.push(file)
        return undefined
      })
      return entry ?? []
    })
    if (plain[0]) {
      const subject =
        plain.length > 1
          ? `This and ${counted(plain.length - 1, 'other file')} in its folder have`
          : 'This file has'
      log.warn(
        { file: plain[0].label, line: 1 },
        `${subject} no front matter, which an entry needs.`,
      )
    }
    return { entries }
  },
}

function readEntry(
  text: string,
  file: string,
  path: string,
  artifacts: SourceFile[],
  log: ProblemLog,
): EntryRecord {
  const { data, body } = readFrontMatter(text, file, log)
  const fields = new Fields(data, { file, line: 1 }, log)
  const entry = readPlainEntry(fields)
  const sourceId = entry.sourceId ?? stemOf(path)
  return checkedEntry({
    ...entry,
    sourceId,
    number: parseEntryKey(sourceId) ?? undefined,
    content: { ...entry.content, summary: fields.line('summary', 'description'), body },
    artifacts: artifacts.flatMap((artifact) =>
      readArtifact(ARTIFACT.exec(artifact.path)![2]!, artifact, log),
    ),
    original: { id: sourceId, path, frontMatter: data, body },
  })
}
