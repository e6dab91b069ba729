import { slugOf } from '@/lib/core/file-names'
import { groupBy } from '@/lib/core/lists'
import type { Claims } from '../format'
import { isObject, tryParseJson } from '../reading/json'
import { insideStore } from '../reading/paths'
import type { Format } from '../writer'
import { readItem } from './antigravity-item'
import { antigravityWriter } from './antigravity-writer'

const ITEM_FILE = /^(.+?)\/(metadata\.json|timestamps\.json|artifacts\/.+|[^/]+\.md)$/i
const USUAL_ROOT = /(?:^|\/)knowledge(?:[_-]items)?\/[^/]+$/i

export const antigravity: Format = {
  name: 'antigravity',
  label: 'Antigravity',
  description: 'Knowledge Items: folders with `metadata.json` and `artifacts/`',
  home: 'knowledge',
  entryWriter: antigravityWriter,

  // Items are committed anywhere, so it is the files of a folder that show it to be one.
  claim(paths) {
    const candidates = paths.filter((path) => ITEM_FILE.test(path) && !path.includes('.artifacts/'))
    const claims: Claims = new Map()
    for (const [folder, files] of groupBy(candidates, (path) => ITEM_FILE.exec(path)![1]!)) {
      const has = (name: string): boolean =>
        files.some((path) =>
          path
            .slice(folder.length + 1)
            .toLowerCase()
            .startsWith(name),
        )
      const hasProse = files.some((path) => /\/artifacts\/.*\.md$/i.test(path))
      const signs = [
        has('metadata.json'),
        has('timestamps.json'),
        hasProse,
        USUAL_ROOT.test(folder),
      ]
      if (signs.filter(Boolean).length < 2) continue
      const store = folder.includes('/') ? folder.slice(0, folder.lastIndexOf('/')) : '.'
      for (const path of files) claims.set(path, store)
    }
    return claims
  },

  placeLooseFile(name, text) {
    const metadata = /^metadata\b.*\.json$/i.test(name) && tryParseJson(text)
    if (!isObject(metadata) || typeof metadata.title !== 'string') return null
    return `knowledge/${slugOf(metadata.title, '_') || 'item'}/metadata.json`
  },

  read(files, log, store) {
    const folders = groupBy(files, ({ path }) => insideStore(path, store).split('/')[0]!)
    const entries = [...folders].flatMap(([folder, contents]) => {
      const inside = contents.map(
        (file) => [insideStore(file.path, store).slice(folder.length + 1), file] as const,
      )
      return readItem(folder, new Map(inside), log)
    })
    return { entries, collection: { name: 'Knowledge Items', cap: null } }
  },
}
