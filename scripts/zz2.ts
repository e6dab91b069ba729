import fs from 'node:fs'
import { OPERATOR } from '@/lib/access/actor'
import { authorize } from '@/lib/access/authorize'
import { db, disconnect } from '@/lib/db/client'
import { prepareDatabase } from '@/lib/db/migrate'
import { toIssue } from '@/lib/db/records/issue'
import { stopEmbedding, embedBacklog } from '@/lib/search/embed-backlog'
import { openContext } from '@/lib/outputs/building/open-context'
import { draftSubject, subjectOf } from '@/lib/outputs/building/subject'
import { buildBrief } from '@/lib/outputs/building/brief'
import { readOwnSets } from '@/scripts/bench/briefs/labelled-sets'
await prepareDatabase()
const out: string[] = []
const want = { compound: 4, mbta: 4, thala: 4, tiki: 2, gearsnitch: 2, log4brains: 1 }
const emit = (lib, title, body, b, helps = '') =>
  out.push(
    `---\n\n**${out.length + 1}. ${lib}: ${title}** (${b.tokens.used} tokens${helps})\n\n> ${body.replace(/\s+/g, ' ').slice(0, 240)}\n\n${b.markdown}`,
  )
for (const { name, issues } of readOwnSets()) {
  if (!want[name]) continue
  const access = await authorize(OPERATOR, name.toUpperCase(), 'issue.import')
  await embedBacklog(access)
  const names = new Map(
    (await db().entry.findMany({ where: { projectId: access.project.id } })).map((e) => [
      e.sourceId ?? 'K' + String(e.number).padStart(3, '0'),
      'K' + String(e.number).padStart(3, '0'),
    ]),
  )
  let n = 0
  for (const q of issues.filter((_, i) => i % 3 == 1)) {
    const b = await buildBrief(
      (await openContext(access, draftSubject(`${q.title}\n${q.body}`))).context,
    )
    if (b.entries.length && n++ < want[name])
      emit(
        name,
        q.title,
        q.body,
        b,
        `; labelled as helping: ${
          Object.keys(q.helps)
            .map((h) => names.get(h))
            .join(', ') || 'none'
        }`,
      )
  }
}
const access = await authorize(OPERATOR, 'HUB', 'issue.import')
await embedBacklog(access)
let n = 0
for (const row of (
  await db().issue.findMany({
    where: { projectId: access.project.id, state: { not: 'deleted' } },
    orderBy: { createdAt: 'desc' },
    take: 200,
  })
).filter((_, i) => i % 9 == 0)) {
  if (out.length >= 20) break
  const b = await buildBrief((await openContext(access, subjectOf(toIssue(row)))).context)
  if (b.json.similar_tracks.length) emit('ContextHub', row.title, row.body, b)
}
fs.writeFileSync(
  '/tmp/team/twenty-briefs.md',
  `# Twenty briefs on real libraries\n\nEvery third issue of the own sets, the first whose briefs hold an entry, and recent issues of a real tracker. Not picked by how they read. Default model and settings.\n\n${out.join('\n')}`,
)
await stopEmbedding()
await disconnect()
