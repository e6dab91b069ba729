import { execFileSync } from 'node:child_process'
import fs from 'node:fs'
import path from 'node:path'
import { brotliCompressSync } from 'node:zlib'

const ALIASES = '.next/node_modules'
const SERVER = '.next/server'
const ASSETS = '.next/static/chunks'
const ALIAS_HASH = /-[0-9a-f]{16}$/

execFileSync(process.execPath, ['node_modules/next/dist/bin/next', 'build'], { stdio: 'inherit' })
importByRealNames()
compressAssets()

/** Next.js imports unbundled packages through links with hashed names, and npm packs no links. */
function importByRealNames(): void {
  const aliases = listAliases()
  const files = fs.readdirSync(SERVER, { recursive: true, encoding: 'utf8' })
  for (const file of files.filter((name) => name.endsWith('.js'))) {
    const location = path.join(SERVER, file)
    const built = fs.readFileSync(location, 'utf8')
    const renamed = aliases.reduce(
      (code, alias) => code.replaceAll(`"${alias}`, `"${alias.replace(ALIAS_HASH, '')}`),
      built,
    )
    if (renamed !== built) fs.writeFileSync(location, renamed)
  }
  // So that a checkout runs exactly what a package does.
  fs.rmSync(ALIASES, { recursive: true })
}

function listAliases(): string[] {
  return fs
    .readdirSync(ALIASES)
    .flatMap((name) =>
      name.startsWith('@')
        ? fs.readdirSync(path.join(ALIASES, name)).map((inScope) => `${name}/${inScope}`)
        : name,
    )
}

/** For lib/web/compressed-assets.ts. */
function compressAssets(): void {
  for (const name of fs.readdirSync(ASSETS).filter((file) => /\.(?:js|css)$/.test(file))) {
    const file = path.join(ASSETS, name)
    fs.writeFileSync(`${file}.br`, brotliCompressSync(fs.readFileSync(file)))
  }
}
