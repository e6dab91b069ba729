import { slugOf } from '@/lib/core/file-names'
import { groupBy } from '@/lib/core/lists'
import type { JsonObject } from '../format'
import { Fields } from '../reading/fields'
import { isObject, tryParseJson } from '../reading/json'
import { byPattern, nameOfFile } from '../reading/paths'
import type { Format } from '../writer'
import { readErrors } from './conductor-errors'
import { readPatterns } from './conductor-patterns'
import { readTrack } from './conductor-tracks'
import { conductorWriter, trackWriter } from './conductor-writer'

const OWN_MARKS = /^\W*Discovered\W*:|"(?:discovered_in|occurrences|track_id)"|"id": *"err[-_]/im

export const conductor: Format = {
  name: 'conductor',
  label: 'Conductor',
  description: 'Patterns, errors and tracks in `conductor/`',
  home: 'conductor',
  claim: byPattern(
    /^((?:.*\/)?conductor)\/(?:knowledge\/(?:patterns\.md|errors\.json)|tracks\/[^/]+\/(?:metadata\.json|(?:spec|design|plan|retrospective)\.md))$/i,
  ),
  entryWriter: conductorWriter,
  issueWriter: trackWriter,

  parentOf(folder) {
    if (/_\d{8}$/.test(folder)) return 'conductor/tracks'
    return folder === 'knowledge' || folder === 'tracks' ? 'conductor' : null
  },

  // An earlier release took this for Conductor's, and an import has to see it to take that back.
  mayHold: (path) => /memory[-_]bank\/[^/]*patterns\.md$/i.test(path),

  isGuess: ({ path, isNamed }, text) =>
    !OWN_MARKS.test(text) &&
    !(isNamed && /^(?:patterns\.md|errors\.json)$/i.test(nameOfFile(path))),

  placeLooseFile(name, text) {
    const isPatterns =
      /^patterns\b.*\.md$/i.test(name) || (/patterns.*\.md$/i.test(name) && OWN_MARKS.test(text))
    if (isPatterns && !/^\s*---/.test(text)) return 'conductor/knowledge/patterns.md'
    if (!/\.json$/i.test(name)) return null
    const value = tryParseJson(text)
    const record = isObject(value) ? value : {}
    if (/^errors\b/i.test(name) || 'errors' in record) return 'conductor/knowledge/errors.json'
    const trackId = typeof record.track_id === 'string' && slugOf(record.track_id, '_')
    return trackId ? `conductor/tracks/${trackId}/metadata.json` : null
  },

  read(files, log) {
    const named = (pattern: RegExp): typeof files => files.filter(({ path }) => pattern.test(path))
    const frame: JsonObject = {}
    const patterns = named(/\/patterns\.md[^/]*$/i).flatMap(
      (file) =>
        log.file(file, (text) => {
          frame.heading = /^# .*/.exec(text)?.[0]
          return readPatterns(text, file.label, log)
        }) ?? [],
    )
    const errors = named(/\/errors\.json[^/]*$/i).flatMap(
      (file) =>
        log.file(file, (text) => {
          const contents = tryParseJson(text)
          if (isObject(contents))
            frame.errors = new Fields(contents, { file: file.label, line: 1 }, log).replacing(
              'errors',
              [],
            )
          return readErrors(text, file.label, log)
        }) ?? [],
    )
    const folders = groupBy(named(/\/tracks\/[^/]+\/[^/]+$/i), ({ path }) =>
      path.slice(0, path.lastIndexOf('/')),
    )
    const tracks = [...folders].flatMap(([folder, contents]) => readTrack(folder, contents, log))
    return { entries: [...patterns, ...errors], issues: tracks, frame }
  },
}
