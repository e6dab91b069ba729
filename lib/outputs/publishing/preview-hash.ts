/** What a caller hands back, as one string, to publish exactly what it previewed. */
interface PreviewHash {
  /** Changes when the issue, the text or an entry in the text does. */
  hash: string
  /** The preview was ranked without the embedding model. */
  isByWordsAlone: boolean
  /** The time of the language model's latest opinion in it, or 0. */
  judgedUntil: number
}

const BY_WORDS_ALONE = '.words'
const JUDGED = /\.judged(\d+)/

export function printPreviewHash({ hash, isByWordsAlone, judgedUntil }: PreviewHash): string {
  return (
    hash + (judgedUntil ? `.judged${judgedUntil}` : '') + (isByWordsAlone ? BY_WORDS_ALONE : '')
  )
}

export function parsePreviewHash(text: string): PreviewHash {
  return {
    hash: text.replace(BY_WORDS_ALONE, '').replace(JUDGED, ''),
    isByWordsAlone: text.endsWith(BY_WORDS_ALONE),
    judgedUntil: Number(JUDGED.exec(text)?.[1] ?? 0),
  }
}
