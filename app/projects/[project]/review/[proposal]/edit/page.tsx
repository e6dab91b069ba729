import type { Metadata } from 'next'
import { redirect } from 'next/navigation'
import type { ReactNode } from 'react'
import { paths } from '@/components/project/paths'
import { Permitted } from '@/components/project/permitted'
import { ProposalEditor } from '@/components/review/proposal-editor'
import { getEntry } from '@/lib/knowledge/library/get-entry'
import { getProposal } from '@/lib/knowledge/review/get-proposal'
import { getModel } from '@/lib/language-model/model-settings'
import { pickContent } from '@/lib/model/entry'
import { orNotFound, pageAccess, singleValues } from '@/lib/web/pages'

export const metadata: Metadata = { title: 'Edit and approve' }

export default async function EditProposalPage({
  params,
  searchParams,
}: PageProps<'/projects/[project]/review/[proposal]/edit'>): Promise<ReactNode> {
  const { project, proposal: key } = await params
  const access = await pageAccess(project)
  const proposal = await orNotFound(getProposal(access, key))
  if (!proposal.content) redirect(paths(project).proposal(proposal.key))
  const { into: intoKey } = singleValues(await searchParams)
  const into =
    intoKey && proposal.action === 'create' ? await orNotFound(getEntry(access, intoKey)) : null

  return (
    <Permitted to="proposal.decide">
      <ProposalEditor
        model={await getModel(access)}
        proposal={proposal}
        proposed={proposal.content}
        into={
          into && {
            key: into.key,
            version: into.version,
            status: into.status,
            content: pickContent(into),
          }
        }
      />
    </Permitted>
  )
}
