// Linear keeps a text as a rich document, and writes its Markdown anew on each reading.
import type { TextRules } from '../tracker'

const CODE_SPAN_OR_ESCAPE = String.raw`\\[\\\x60]|(\x60+)(?!\x60).*?(?<!\x60)\1(?!\x60)`
/** What is left of an address, without the punctuation or the Markdown after it. */
const REST = String.raw`(?:[^\s\x60<>()[\]*]*[\w/])?`
const OTHER_ADDRESS = String.raw`https?://${REST}`
const MENTION = String.raw`(?<![A-Za-z0-9])@\w(?:[\w.-]*\w)?`
/** These look like the key of an issue, and are common in code. */
const STANDARDS = 'UTF|SHA|AES|ISO|RFC|CVE'
const ISSUE_KEY = String.raw`(?<![\w/-])(?!(?:${STANDARDS})-)[A-Z][A-Z0-9]{0,9}-\d+(?![\w-])`
const LINEAR = String.raw`(?:https?://|(?<![\w./-]))(?:www\.)?linear\.app/`
const TO_AN_ISSUE = String.raw`[\w-]+/issue/`

const LINK = /(?<![!\\])\[([^[\]\s]+)\]\(<?([^\s()<>[\]]+)>?\)/g
const TITLE_SLUG = /(https:\/\/linear\.app\/[^/\s]+\/issue\/\w+-\d+)\/[^\s)>#]*/g

/**
 * Linear turns the address of a person, an issue or a document into a mention, and relates an issue
 * to those that its comments name. Not from code.
 */
export function linearTextRules({
  settings: { allowsBacklinks },
}: {
  settings: { allowsBacklinks: boolean }
}): TextRules {
  const loud = allowsBacklinks
    ? [`${LINEAR}(?!${TO_AN_ISSUE})${REST}`, MENTION]
    : [`${LINEAR}${REST}`, MENTION, ISSUE_KEY]
  // What is glued to a loud word is quiet where it stands, but would not be after a backtick.
  const pattern = new RegExp(
    `${CODE_SPAN_OR_ESCAPE}|(?<loud>(?:${loud.join('|')})(?:@[\\w.@-]*\\w)?)|${OTHER_ADDRESS}`,
    'g',
  )

  return {
    suppressMentions(markdown) {
      let quiet = ''
      let copied = 0
      for (const { index, groups } of markdown.matchAll(pattern)) {
        if (!groups?.loud) continue
        // A backtick or a backslash beside the new ones would spoil them.
        const isTouching = index > 0 && (index === copied || /[`\\]/.test(markdown[index - 1]!))
        quiet += `${markdown.slice(copied, index)}${isTouching ? ' ' : ''}\`${groups.loud}\``
        copied = index + groups.loud.length
        if (markdown[copied] === '`') quiet += ' '
      }
      return quiet + markdown.slice(copied)
    },

    linkTo: (issueUrl) => (allowsBacklinks ? issueUrl : null),
  }
}

/** Linear makes a link of whatever looks like a site, even README.md, which hides that it is a file. */
export function withoutAutolinks(markdown: string): string {
  return markdown.replace(LINK, (link, text: string, target: string) => {
    const plain = text.replaceAll('\\', '')
    return [plain, `http://${plain}`, `mailto:${plain}`].includes(target) ? plain : link
  })
}

/** An issue's address ends in its title, which may change without anyone editing the text. */
export function withoutTitleSlugs(markdown: string): string {
  return markdown.replace(TITLE_SLUG, '$1')
}
