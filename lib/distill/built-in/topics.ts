/** What a heading or a label says about the text under it. The first that matches counts. */
const TOPICS = {
  aside:
    /acceptance|success criteria|definition of done|reproduc|^steps|user stor|^users?$|^files|^(?:key|affected|modified|changed|fixed) files|^test(?:s|ing)?\b|verification|^related|^references|follow.?ups?|next steps|questions|risks?\b|^expected|out of scope|non-goals|alternatives|^options|^investigation needed|dependencies|deliverables|^commits?$|^pr$|^branch|^environment|^impact|^constraints|^evidence|\bstatus$|^recommendations?/i,
  guess: /(?:likely|possible|probable|potential|suspected) (?:root )?causes?|hypothes[ie]s/i,
  cause:
    /root.?causes?|^(?:the |actual |real )?causes?$|^diagnosis|^why (?:it|this) (?:fail|happen|br)|^what went wrong/i,
  plan: /^(?:desired|proposed|suggested|recommended|required|planned) |^work$|^plan$|^approach$/i,
  fix: /^(?:the |final |actual |bug ?)?(?:fix(?:es)?|solution|resolution|workaround)(?: applied| implemented| summary| details)?(?: \(.*\))?:?$/i,
  changes:
    /^(?:key |summary of )?changes?(?: made)?:?$|^implementation(?: summary| details)?:?$|^what (?:was |I )?(?:changed|done)/i,
  problem:
    /^(?:the )?(?:problem|issue|bug|error|symptoms?)(?: statement| description)?:?$|^(?:actual|observed|current) behaviou?r/i,
  decision: /^(?:key |design |final |architecture |technical )?decisions?\b/i,
  reason: /^(?:reason(?:ing)?|rationale|why):?$/i,
  lesson:
    /^what (?:worked|went well|did(?: not|n't) work)|lessons?\b|learn(?:ed|ings|t)\b|takeaways|^patterns/i,
  architecture: /^(?:architecture|design)(?: notes?| overview)?:?$|^how it works/i,
  other: /^/,
}

export type Topic = keyof typeof TOPICS

export function topicOf(heading: string): Topic {
  const words = heading.replace(/[*_]/g, '').trim()
  return (Object.keys(TOPICS) as Topic[]).find((topic) => TOPICS[topic].test(words))!
}
