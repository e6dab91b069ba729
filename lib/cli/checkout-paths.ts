// `cairn hook` loads this at each edit, so it imports nothing of Cairn's.
import fs from 'node:fs'
import path from 'node:path'

/** The root of the git checkout that a path is in, whether or not the path exists. */
export function checkoutAround(file: string): string | null {
  if (fs.existsSync(path.join(file, '.git'))) return file
  return path.dirname(file) === file ? null : checkoutAround(path.dirname(file))
}

/** As git writes it. Null if it is outside the folder. */
export function pathWithin(folder: string, file: string): string | null {
  const inside = path.relative(withoutLinks(folder), withoutLinks(file))
  const segments = inside.split(path.sep)
  return segments[0] === '..' || path.isAbsolute(inside) ? null : segments.join('/')
}

function withoutLinks(file: string): string {
  if (fs.existsSync(file)) return fs.realpathSync(file)
  const parent = path.dirname(file)
  return parent === file ? file : path.join(withoutLinks(parent), path.basename(file))
}
