import { Plus } from 'lucide-react'
import type { Metadata } from 'next'
import type { ReactNode } from 'react'
import { HistoryNotice, NoCode } from '@/components/code/code-notices'
import { FileView } from '@/components/code/file-view'
import { FolderEntries, FolderFiles, FolderView } from '@/components/code/folder-view'
import { PathHeading } from '@/components/code/path-heading'
import { ShortcutLink } from '@/components/keyboard/shortcut-link'
import { paths } from '@/components/project/paths'
import { Callout } from '@/components/ui/callout'
import { PageBody, PageHeader } from '@/components/ui/page-header'
import type { Access } from '@/lib/access/authorize'
import { getHistoryStatus } from '@/lib/repository/changes/get-history-status'
import { decodeSegment, orNotFound, pageAccess, singleValues } from '@/lib/web/pages'
import { codeFilterSchema, type CodeFilters } from '@/lib/workflows/code-map/code-filters'
import { isFolder, type CodeNode } from '@/lib/workflows/code-map/code-tree'
import { getFile } from '@/lib/workflows/code-map/get-file'
import { listCitingEntries } from '@/lib/workflows/code-map/list-citing-entries'
import { listFolder, worstGaps } from '@/lib/workflows/code-map/list-folder'
import { openCodeMap, type CodeMap } from '@/lib/workflows/code-map/open-code-map'
import { getRepositoryStatus } from '@/lib/workflows/repository/get-repository-status'

type Props = PageProps<'/projects/[project]/code/[[...path]]'>

export async function generateMetadata({ params }: Props): Promise<Metadata> {
  // Here, unlike in the page, Next.js has decoded the segments.
  return { title: (await params).path?.join('/') ?? 'Code' }
}

export default async function CodePage({ params, searchParams }: Props): Promise<ReactNode> {
  const access = await pageAccess((await params).project)
  const { project, grants } = access
  const to = paths(project.key)
  const path = ((await params).path ?? []).map(decodeSegment).join('/')
  const filters = codeFilterSchema.parse(singleValues(await searchParams))
  const [map, history] = await Promise.all([openCodeMap(access), getHistoryStatus(access)])
  const node = map.tree.get(path)
  if (path === '' && node?.fileCount === 0)
    return (
      <>
        <PageHeader title="Code" />
        <NoCode
          to={to}
          repository={await getRepositoryStatus(access)}
          canConnect={Boolean(grants['repository.connect'])}
        />
      </>
    )

  const folder = node && isFolder(node) ? node : null
  const view = folder
    ? await folderView(access, map, folder, filters)
    : await fileView(access, map, path, filters)
  return (
    <>
      {path === '' ? (
        <PageHeader title="Code" />
      ) : (
        <PageHeader parent={{ href: to.code(), label: 'Code' }} label={path.split('/').at(-1)}>
          {!folder && grants['entry.propose'] && Boolean(node?.fileCount) && (
            <ShortcutLink
              prefetch={false}
              href={to.newEntryOn(path)}
              shortcut="n"
              command="New entry on this file"
            >
              <Plus /> New entry
            </ShortcutLink>
          )}
        </PageHeader>
      )}
      <PageBody className="max-w-4xl space-y-6">
        {path !== '' && <PathHeading to={to} path={path} tree={map.tree} />}
        <HistoryNotice history={history} />
        {path === '' && node?.entryIds.size === 0 && (
          <Callout>
            No entry cites this code yet. An entry shows here once it names a file or a definition.
          </Callout>
        )}
        {view}
      </PageBody>
    </>
  )
}

async function folderView(
  { project, grants }: Access,
  map: CodeMap,
  folder: CodeNode,
  filters: CodeFilters,
): Promise<ReactNode> {
  const shared = { to: paths(project.key), folder, filters }
  const { show, page } = filters
  const entries =
    (show === 'entries' || show === 'drifted') &&
    (await listCitingEntries(folder, { page, isDriftedOnly: show === 'drifted' }))
  return (
    <FolderView
      {...shared}
      gaps={worstGaps(map, folder)}
      canWrite={Boolean(grants['entry.propose'])}
    >
      {entries ? (
        <FolderEntries {...shared} entries={entries} />
      ) : (
        <FolderFiles {...shared} listing={listFolder(folder, filters)} />
      )}
    </FolderView>
  )
}

async function fileView(
  access: Access,
  map: CodeMap,
  path: string,
  filters: CodeFilters,
): Promise<ReactNode> {
  const wanted = { ...filters, isFixesOnly: filters.show === 'fixes' }
  const file = await orNotFound(getFile(access, map, path, wanted))
  return <FileView to={paths(access.project.key)} file={file} filters={filters} />
}
