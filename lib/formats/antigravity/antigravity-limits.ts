import type { JsonObject, ProblemLog, SourceFile } from '../format'
import { Fields } from '../reading/fields'
import { isObject, tryParseJson } from '../reading/json'
import { createProblemLog } from '../reading/problem-log'

/** Antigravity names its limits, but no file for them. These are looked at, beside the items. */
export const SETTINGS_FILE =
  /^(?:[\w.-]{0,40}(?:config|settings|limits)[\w.-]{0,40}|knowledge|metadata)\.json$/i

export type Limits = { maxKnowledgeItems?: number; maxArtifactsPerKI?: number }

/** From the first file that states each, at its top or one level down. Zero is no limit. */
export function readLimits(files: SourceFile[], log: ProblemLog): Limits {
  const places = files.flatMap((file) => {
    // It may be some other program's file, and then its faults are none of Cairn's business.
    const stated = createProblemLog().file(file, tryParseJson)
    const objects: JsonObject[] = isObject(stated)
      ? [stated, ...Object.values(stated).filter(isObject)]
      : []
    return objects.map((object) => new Fields(object, { file: file.label, line: 1 }, log))
  })
  const limit = (name: keyof Limits): number | undefined =>
    places.map((fields) => fields.count(name)).find(Boolean)
  return {
    maxKnowledgeItems: limit('maxKnowledgeItems'),
    maxArtifactsPerKI: limit('maxArtifactsPerKI'),
  }
}
