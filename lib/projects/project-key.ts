/** A key to suggest for a project's or a folder's name: "Web shop" gives WEB. */
export function suggestProjectKey(name: string): string {
  const words = name
    .normalize('NFD')
    .toUpperCase()
    .replace(/\p{M}/gu, '')
    .match(/[A-Z0-9]+/g)
  return words?.[0].slice(0, 12) ?? ''
}
