// Files that an issue names: by a path, in a stack trace, as a module, or by their bare name.
import { unique } from '@/lib/core/lists'
import { analyse, isCommon } from '../analyse'
import type { FileCandidate } from '../hit'
import type { IndexedDocument } from '../text-index'
import { filesWith, type FileIndex, type Finding } from './findings'
import { framePaths, withoutFrames } from './stack-frames'

/** A pasted log has thousands, and each is looked up. */
const MAX_MENTIONS = 100
/** A name that fits more files points at none of them. */
const MAX_FITTING = 5
/** A word in more paths than this is a top folder's name. */
const MAX_PATHS_WITH_STEM = 1000

const PATH =
  /(?<![\p{L}\p{N}_@.\\/-])(?:[\p{L}\p{N}_@.\\/-]|(?<=\/)[[(][\w.-]{1,40}[\])]){1,300}\.[a-z]\w{0,9}\b/giu
const MODULE = /(?<![\w./\\-])[\w-]{1,60}(?:(?:\.|::|[/\\])[\w-]{1,60}){1,12}/g
const FILE_IN_PATH = /[/\\][\w-]{1,100}\.[a-z]\w{0,9}\b/gi
/** Its folder has the module's name. */
const FOLDER_FILE = /\/(?:index|__init__|mod)$/
const INSTALLED = new Set(['node_modules', 'site-packages', 'dist-packages', 'vendor', 'gems'])

export function findNamedPaths(index: FileIndex, text: string): Finding[] {
  return firstFew(withoutFrames(text).match(PATH) ?? []).flatMap((path) => filesAt(index, path))
}

/** The nearer to the fault a frame is, the more it counts. Other projects' frames are passed over. */
export function findStackFrames(index: FileIndex, text: string): Finding[] {
  return firstFew(framePaths(text))
    .map((path) => filesAt(index, path))
    .filter((files) => files.length > 0)
    .flatMap((files, depth) =>
      files.map((file) => ({ ...file, strength: file.strength / (depth + 1) })),
    )
}

/** `shop.billing.ledger.settle` and `crate::billing::ledger` both lead to `billing/ledger`. */
export function findModules(index: FileIndex, text: string): Finding[] {
  return firstFew(text.replace(FILE_IN_PATH, '').match(MODULE) ?? []).flatMap((mention) => {
    for (const parts = mention.split(/::|[./\\]/); parts.length >= 2; parts.pop()) {
      const word = analyse(parts.at(-1)!).find(({ isCompound }) => !isCompound)?.word ?? ''
      const fitting = bestFitting(filesWith(index, 'title', word), parts, moduleOf)
      if (fitting.length > 0) return fitting.map((file) => ({ ...file, label: mention }))
    }
    return []
  })
}

/** Files whose name, less its extension, is a word of the title or is made of its words. */
export function findStems(index: FileIndex, title: string): Finding[] {
  const tokens = analyse(title).slice(0, MAX_MENTIONS)
  const inTitle = new Set(tokens.map(({ term }) => term))
  return tokens.flatMap(({ word, term }) => {
    const withWord = isCommon(term) ? [] : filesWith(index, 'title', word)
    if (withWord.length > MAX_PATHS_WITH_STEM) return []
    const named = withWord.filter(({ item }) => {
      const stem = analyse(moduleOf(item.key).split('/').at(-1)!)
      const isMadeOfTitle =
        stem.some((token) => token.term === term) &&
        stem.every((token) => token.isCompound || inTitle.has(token.term))
      return stem[0]?.term === term || isMadeOfTitle
    })
    return named.map(({ slot }) => ({ slot, strength: 1 / Math.sqrt(named.length), label: '' }))
  })
}

/** A path may start on somebody's machine, or in the middle of the repository's. */
function filesAt(index: FileIndex, path: string): Finding[] {
  const parts = path.split(/[/\\]+/).filter((part) => !/^\.*$/.test(part))
  return bestFitting(filesWith(index, 'title', parts.at(-1) ?? ''), parts, (key) => key)
}

/** The files whose name ends in the most of these parts. One is enough if either has no more. */
function bestFitting(
  files: IndexedDocument<FileCandidate>[],
  parts: string[],
  nameOf: (path: string) => string,
): Finding[] {
  const mayBeAtRoot = !parts.some((part) => INSTALLED.has(part))
  const fits = files.flatMap(({ slot, item }) => {
    if (!item.key.includes(parts.at(-1)!)) return []
    const own = nameOf(item.key).split('/')
    let shared = 0
    while (shared < own.length && own.at(-1 - shared) === parts.at(-1 - shared)) shared += 1
    const least = parts.length === 1 || (own.length === 1 && mayBeAtRoot) ? 1 : 2
    return shared >= least ? [{ slot, shared }] : []
  })
  const most = fits.reduce((greatest, { shared }) => Math.max(greatest, shared), 0)
  const best = fits.filter(({ shared }) => shared === most)
  if (best.length > MAX_FITTING) return []
  return best.map(({ slot }) => ({ slot, strength: 1 / best.length, label: '' }))
}

function moduleOf(path: string): string {
  return path.replace(/\.\w+$/, '').replace(FOLDER_FILE, '')
}

function firstFew(mentions: string[]): string[] {
  return unique(mentions).slice(0, MAX_MENTIONS)
}
