import fs from 'node:fs'
import path from 'node:path'
import { fileURLToPath } from 'node:url'
import { singleton } from './singleton'

/** The folder that Cairn is installed in, whether this runs from source or from the bundle. */
export function appRoot(): string {
  // The command line asks first, since Next.js's bundles have a package.json of their own.
  return singleton('app-root', findRoot)
}

function findRoot(): string {
  let folder = path.dirname(fileURLToPath(import.meta.url))
  while (!fs.existsSync(path.join(folder, 'package.json'))) {
    const parent = path.dirname(folder)
    if (parent === folder) throw new Error("Cairn's package.json is missing")
    folder = parent
  }
  return folder
}
