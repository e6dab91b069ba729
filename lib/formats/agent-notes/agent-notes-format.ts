import type { EntryRecord, ProblemLog } from '../format'
import { kindUnder, readNamedBullet, splitBullets, splitParts } from '../reading/bullets'
import { checkedEntry } from '../reading/checks'
import { splitFrontMatter } from '../reading/front-matter'
import { byPattern } from '../reading/paths'
import type { Format } from '../writer'

/** A bullet that only points somewhere else. */
const POINTER = /^(?:@\S+|\[[^\]]*\]\([^)]*\)|https?:\S+|)$/

/** A page of a manual, as its folder and its small letters show. */
const PAGE_ABOUT_AGENTS = /(?:^|\/)(?:docs?|documentation|wiki)\/(?:.*\/)?(?:agents|claude)\.md$/

export const agentNotes: Format = {
  name: 'agent-notes',
  label: 'AGENTS.md or CLAUDE.md',
  description: 'Their bullets, which always go to Review',
  isDocumentation: true,
  isAlwaysReviewed: true,
  claim: byPattern(/^(?:(.*)\/)?(?:AGENTS|CLAUDE)\.md$/i, (path) => PAGE_ABOUT_AGENTS.test(path)),
  placeLooseFile: (name) => (/^(?:AGENTS|CLAUDE)\b.*\.md$/i.test(name) ? 'AGENTS.md' : null),

  read(files, log) {
    const bullets = files.flatMap(
      (file) => log.file(file, (text) => readBullets(text, file.label, file.path, log)) ?? [],
    )
    // One file is often a copy of the other.
    const distinct = new Map(bullets.toReversed().map((entry) => [entry.original.text, entry]))
    return { entries: bullets.filter((entry) => distinct.get(entry.original.text) === entry) }
  },
}

function readBullets(text: string, file: string, path: string, log: ProblemLog): EntryRecord[] {
  const head = text.slice(0, text.length - splitFrontMatter(text).body.length)
  const markdown = head.replace(/[^\n]/g, '') + text.slice(head.length)
  return splitParts(markdown, 6).flatMap(({ heading, lines }) => {
    const section = heading && heading.level > 1 ? heading.title : ''
    const bullets = splitBullets(lines).filter((bullet) => !POINTER.test(bullet.text))
    return bullets.flatMap((bullet) => {
      const place = { file, line: bullet.line }
      return log.record('entries', place, () =>
        checkedEntry({
          place,
          sourceId: null,
          content: { kind: kindUnder(section), category: section, ...readNamedBullet(bullet.text) },
          provenance: { source: path },
          createdAt: null,
          updatedAt: null,
          original: { text: bullet.text },
        }),
      )
    })
  })
}
