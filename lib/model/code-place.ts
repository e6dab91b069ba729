/** A file or a folder, or one definition in a file, such as `Ledger.settle`. */
export interface Place {
  path: string
  definition: string | null
}

/** Reads `src/ledger.ts`, or `src/ledger.ts#Ledger.settle`. */
export function parsePlace(text: string): Place {
  const [, path = text, definition = null] = /^(.+\.\w+)#([^/]+)$/.exec(text) ?? []
  return { path, definition }
}

export function formatPlace({ path, definition }: Place): string {
  return definition ? `${path}#${definition}` : path
}
