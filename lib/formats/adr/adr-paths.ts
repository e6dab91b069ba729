// What a file's name and folder say of whether it is a decision record.
import { plainWords } from '@/lib/markdown/sections'
import { DOCUMENT } from '../reading/markup'
import { nameOfFile, stemOf } from '../reading/paths'

const FOLDER =
  /^(?:\S+ )?adrs?$|^(?:\S+ )?(?:decisions|decisiones|decisoes|decisioni|entscheidungen)$|(?:^| )decisions? ?(?:records?|logs?)(?: adrs?)?$|^architekturentscheidungen$/
const NAMED = /(?:^|[-_ .])adr[-_ .]?(?:[a-z]{1,12}[-_])?\d/i
const NUMBER = /^(?:(?:[a-z]{1,10}[-_]){0,2}adr[-_ .]?(?:[a-z]{1,12}[-_])?)?\d[\d_.-]*/i
const FRONT_PAGE = /^(?:readme|_?index)$/i

export function isAdrFolder(name: string): boolean {
  return FOLDER.test(plainWords(name))
}

/** The nearest folder of records that the file is in, at any depth. */
export function adrFolderOf(path: string): string | undefined {
  const folders = path.split('/').slice(0, -1)
  return folders.slice(0, folders.findLastIndex(isAdrFolder) + 1).join('/') || undefined
}

/** A record in a folder of its own goes by that folder's name. */
export function recordNameOf(path: string): string {
  const [stem, folder] = [stemOf(path), path.split('/').at(-2)]
  const isGeneric = FRONT_PAGE.test(stem) || /^(?:adr|decision|record)$/i.test(stem)
  return isGeneric && folder && !isAdrFolder(folder) ? folder : stem
}

export function isFrontPage(path: string): boolean {
  return FRONT_PAGE.test(stemOf(path))
}

/** The front page of a repository or of a whole folder of records, which may quote the template. */
export function isIndex(path: string): boolean {
  return FRONT_PAGE.test(recordNameOf(path))
}

export function isNamedAdr(path: string): boolean {
  return NAMED.test(recordNameOf(path))
}

export function isNumbered(path: string): boolean {
  return NUMBER.test(recordNameOf(path))
}

export function withoutNumber(name: string): string {
  return name.replace(NUMBER, '')
}

/** A numbered file that lies directly in a folder of records. */
export function isFiledRecord(path: string): boolean {
  const folder = path.split('/').at(-2) ?? ''
  return DOCUMENT.test(nameOfFile(path)) && isAdrFolder(folder) && isNumbered(path)
}
