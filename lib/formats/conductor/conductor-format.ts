import { groupBy } from '@/lib/core/lists'
import type { Format } from '../format'
import { LAYOUTS } from '../layouts'
import { isObject, tryParseJson } from '../reading/json'
import { readErrors } from './conductor-errors'
import { readPatterns } from './conductor-patterns'
import { readTrack } from './conductor-tracks'

export const conductor: Format = {
  ...LAYOUTS.conductor,

  placeLooseFile(name, text) {
    if (/patterns.*\.md$/i.test(name)) return 'conductor/knowledge/patterns.md'
    if (!/\.json$/i.test(name)) return null
    const value = tryParseJson(text)
    const record = isObject(value) ? value : {}
    if (/^errors\b/i.test(name) || 'errors' in record) return 'conductor/knowledge/errors.json'
    const trackId = typeof record.track_id === 'string' && record.track_id.replaceAll('/', '-')
    return trackId ? `conductor/tracks/${trackId}/metadata.json` : null
  },

  read(files, log) {
    const named = (pattern: RegExp): typeof files => files.filter(({ path }) => pattern.test(path))
    const patterns = named(/\/patterns\.md[^/]*$/i).flatMap(
      (file) => log.file(file, (text) => readPatterns(text, file.label, log)) ?? [],
    )
    const errors = named(/\/errors\.json[^/]*$/i).flatMap(
      (file) => log.file(file, (text) => readErrors(text, file.label, log)) ?? [],
    )
    const folders = groupBy(named(/\/tracks\/[^/]+\/[^/]+$/i), ({ path }) =>
      path.slice(0, path.lastIndexOf('/')),
    )
    const tracks = [...folders].flatMap(([folder, contents]) => readTrack(folder, contents, log))
    return { entries: [...patterns, ...errors], issues: tracks }
  },
}
