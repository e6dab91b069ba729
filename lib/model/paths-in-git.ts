/** A path as git writes it. */
export function plainPath(path: string): string {
  return path
    .trim()
    .replaceAll('\\', '/')
    .replace(/^\.?\/+|^\.$|\/+$/g, '')
}
