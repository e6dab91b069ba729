import type { Turn } from './transcript'
import { called, said } from './turns'

const SEARCH = /^<{5,9} SEARCH\s*$/
const DIVIDER = /^={5,9}\s*$/
const REPLACE = /^>{5,9} REPLACE\s*$/
const FENCE = /^(?:`{3,}|<\/?(?:source|code|pre|codeblock|sourcecode)>)\w*\s*$/
const FILE_NAME = /^[`*]{0,2}([^\s`*]+)[`*]{0,2}$/

/** The model's reply, with each of its SEARCH/REPLACE blocks as an edit. */
export function turnsOfReply(reply: string): Turn[] {
  const turns: Turn[] = []
  let speech: string[] = []
  let path = ''
  let edit: string[][] | undefined
  let isAfterEdit = false
  for (const line of reply.split('\n')) {
    if (edit && REPLACE.test(line)) {
      const [old_string, new_string = ''] = edit.map((lines) => lines.join('\n'))
      turns.push(...called('edit', { file_path: path, old_string, new_string }))
      edit = undefined
      isAfterEdit = true
    } else if (edit) {
      if (edit.length === 1 && DIVIDER.test(line)) edit.push([])
      else edit.at(-1)!.push(line)
    } else if (SEARCH.test(line)) {
      // The file's name is above the fence, or just inside it.
      const above = speech.splice(-2)
      const name = above.findLast((one) => !FENCE.test(one) && FILE_NAME.test(one))
      path = name?.replace(FILE_NAME, '$1') ?? path
      const rest = above.filter((one) => one !== name && !FENCE.test(one))
      turns.push(...said('assistant', [...speech, ...rest].join('\n')))
      speech = []
      edit = [[]]
    } else {
      if (!isAfterEdit || !FENCE.test(line)) speech.push(line)
      isAfterEdit = false
    }
  }
  return [...turns, ...said('assistant', speech.join('\n'))]
}
