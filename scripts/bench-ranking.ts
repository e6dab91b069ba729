// Measures `cairn rank` on folders that hold issues.jsonl.gz and links.tsv (a later issue, and an
// earlier duplicate of it): npm run bench -- FOLDER...
import path from 'node:path'
import { table } from '@/lib/cli/table'
import { measureRecall } from './measure-recall'

const folders = process.argv.slice(2)
if (folders.length === 0) {
  console.error('Name one or more corpus folders: npm run bench -- FOLDER...')
  process.exit(1)
}

const rows = folders.map((folder) => {
  const { issues, queries, ...figures } = measureRecall(folder)
  return [
    path.basename(folder),
    issues,
    queries,
    ...Object.values(figures).map((figure) => figure.toFixed(3)),
  ]
})
console.log(
  table([
    ['Corpus', 'Issues', 'Queries', 'Recall@3', 'Recall@10', 'MRR@10', 'Recall@3 shown'],
    ...rows,
  ]),
)
