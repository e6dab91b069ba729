import { execFileSync } from 'node:child_process'
import fs from 'node:fs'
import path from 'node:path'

const ALIASES = '.next/node_modules'
const SERVER = '.next/server'
const ALIAS_HASH = /-[0-9a-f]{16}$/

execFileSync(process.execPath, ['node_modules/next/dist/bin/next', 'build'], { stdio: 'inherit' })
useRealPackageNames()

/** Next.js imports unbundled packages through links with hashed names, and npm packs no links. */
function useRealPackageNames(): void {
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
