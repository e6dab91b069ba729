import fs from 'node:fs'
import { readSamples } from './bench/distilling'
const T = await readSamples('/work/shared/samples')
const L = {
  ...JSON.parse(fs.readFileSync('/tmp/x/eval/labels.json', 'utf8')),
  ...JSON.parse(fs.readFileSync('/tmp/x/eval/tune-labels.json', 'utf8')),
}
const re = (s: string) =>
  s
    .replaceAll('\\n', ' ')
    .trim()
    .split(/\s+/)
    .map((w) => w.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&'))
    .join('(?:\\s|\\\\n)+')
let lost = 0,
  empty = 0
const lines: string[] = []
for (const [set, ids] of Object.entries<any>(L)) {
  const rows = []
  for (const [id, fs_] of Object.entries<any>(ids)) {
    const t = T.get(id)
    if (!t) {
      console.log('no', id)
      continue
    }
    rows.push(
      `    ${JSON.stringify(id)}: ` +
        JSON.stringify(
          fs_.map((f: any) => {
            const passages = f.passages.flatMap((p: any) => {
              const r = new RegExp(typeof p === 'string' ? re(p) : re(p.from) + '[^]*?' + re(p.to))
              const hits = t.turns.flatMap((u, i) => {
                const m = r.exec(u.text)
                return m ? [[i + 1, m.index, m.index + m[0].length]] : []
              })
              if (!hits.length) lost++
              return hits
            })
            if (!passages.length) empty++
            return {
              kind: f.kind,
              passages: [...new Map(passages.map((p: any) => [p.join(), p])).values()],
            }
          }),
        ),
    )
  }
  lines.push(`  "${set}": {\n${rows.join(',\n')}\n  }`)
}
fs.writeFileSync('scripts/bench/distilling-labels.json', `{\n${lines.join(',\n')}\n}\n`)
console.log({ lost, empty })
