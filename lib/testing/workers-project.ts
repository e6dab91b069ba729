import { addEntry, newProject } from './projects'

export const STALE_WORKER = {
  title: 'Queue workers keep running stale code after a deploy',
  body: 'After a deploy the queue workers still run the old handler, until someone restarts the supervisor.',
}

/** Issues W1 to W3 are one problem. P1 is another, for which K001 is also found. */
export async function workersProject() {
  const like = (id: string, day: number, more: string) => ({
    id,
    title: STALE_WORKER.title,
    description: `${STALE_WORKER.body} ${more}`.trim(),
    createdAt: `2026-01-0${day}`,
  })
  const access = await newProject({
    'issues.jsonl': [
      like('W1', 1, 'Seen on staging.'),
      like('W2', 2, ''),
      like('W3', 3, 'Reported by support.'),
      {
        id: 'P1',
        title: 'Opcache preloading ignores SIGTERM',
        description: 'With opcache preloading, bytecode survives SIGTERM in the pidfile daemon.',
        createdAt: '2026-01-04',
      },
      { id: 'X1', title: 'Invoice totals are rounded twice', createdAt: '2026-01-05' },
    ],
  })
  await addEntry(access, {
    title: 'Queue workers run stale code after a deploy, as opcache preloading ignores SIGTERM',
    summary: 'Workers keep the old handler. Bytecode survives SIGTERM in the pidfile daemon.',
    guidance: 'Restart the supervisor as the last step of a deploy.',
  })
  await addEntry(access, { title: 'Round invoice totals once', guidance: 'Round in the ledger.' })
  return access
}
