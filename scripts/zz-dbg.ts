import fs from 'node:fs'
import { statementsOf } from '@/lib/distill/built-in/statements'
import * as c from '@/lib/distill/built-in/error-cues'
import { issueThread } from '@/lib/formats/conversations/documents'
for (const d of JSON.parse(fs.readFileSync('/tmp/x/eval/dev.json', 'utf8')))
  if (process.argv.slice(2).some((k) => d.id.endsWith(k))) {
    const t = issueThread(
      {
        key: d.id,
        title: d.title,
        body: d.description,
        type: d.issueType,
        status: d.status,
        resolution: '',
      } as any,
      d.comments.map((c: any) => ({ author: c.author, body: c.comment })),
    )
    console.log('==', d.id)
    for (const s of statementsOf(t.turns)
      .filter((s) => s.topic !== 'aside')
      .slice(0, 12))
      console.log(
        s.turn,
        s.topic,
        c.causeStrength(s),
        c.fixStrength(s),
        c.isHedged(s) ? 'H' : '',
        s.text.slice(0, 110),
      )
  }
