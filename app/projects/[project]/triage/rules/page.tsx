import type { Metadata } from 'next'
import type { ReactNode } from 'react'
import { paths } from '@/components/project/paths'
import { RuleForm } from '@/components/triage/rule-form'
import { PageBody, PageHeader } from '@/components/ui/page-header'
import { RULE_ACTIONS } from '@/lib/model/triage'
import { pageAccess } from '@/lib/web/pages'
import { findRule } from '@/lib/workflows/triage/rules'

export const metadata: Metadata = { title: 'Triage rules' }

export default async function RulesPage({
  params,
}: PageProps<'/projects/[project]/triage/rules'>): Promise<ReactNode> {
  const { project } = await pageAccess((await params).project)
  const rules = await Promise.all(RULE_ACTIONS.map((action) => findRule(project.id, action)))
  return (
    <>
      <PageHeader parent={{ href: paths(project.key).triage, label: 'Triage' }} title="Rules" />
      <PageBody className="space-y-10">
        {RULE_ACTIONS.map((action, at) => (
          <RuleForm key={action} action={action} active={rules[at] ?? null} />
        ))}
      </PageBody>
    </>
  )
}
