import { slugOf } from '@/lib/core/file-names'
import { groupBy } from '@/lib/core/lists'
import type { Claims, SourceFile } from '../format'
import { isObject, tryParseJson } from '../reading/json'
import { insideStore, nameOfFile } from '../reading/paths'
import type { Format } from '../writer'
import { readItem } from './antigravity-item'
import { readLimits, SETTINGS_FILE } from './antigravity-limits'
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
    const stores = new Set(claims.values())
    for (const path of paths.filter((one) => SETTINGS_FILE.test(nameOfFile(one)))) {
      const folder = path.includes('/') ? path.slice(0, path.lastIndexOf('/')) : '.'
      if (stores.has(folder) && !claims.has(path)) claims.set(path, folder)
    }
    return claims
  },

  placeLooseFile(name, text) {
    const metadata = /^metadata\b.*\.json$/i.test(name) && tryParseJson(text)
    if (!isObject(metadata) || typeof metadata.title !== 'string') return null
    return `knowledge/${slugOf(metadata.title, '_') || 'item'}/metadata.json`
  },

  read(files, log, store) {
    const isInItem = ({ path }: SourceFile): boolean => insideStore(path, store).includes('/')
    const folders = groupBy(
      files.filter(isInItem),
      ({ path }) => insideStore(path, store).split('/')[0]!,
    )
    const entries = [...folders].flatMap(([folder, contents]) => {
      const inside = contents.map(
        (file) => [insideStore(file.path, store).slice(folder.length + 1), file] as const,
      )
      return readItem(folder, new Map(inside), log)
    })
    const metadata = files.filter(({ path }) =>
      /^[^/]+\/metadata\.json$/i.test(insideStore(path, store)),
    )
    const limits = readLimits([...files.filter((file) => !isInItem(file)), ...metadata], log)
    const { maxKnowledgeItems: cap = null, maxArtifactsPerKI: most = Infinity } = limits
    for (const { place, artifacts = [] } of entries.filter((one) => one.artifacts!.length > most))
      log.warn(place, `This item has ${artifacts.length} artifacts, and its store allows ${most}.`)
    const isStated = Object.values(limits).some(Boolean) || !files.every(isInItem)
    const frame = isStated ? limits : undefined
    return { entries, frame, collection: { name: 'Knowledge Items', cap } }
  },
}
