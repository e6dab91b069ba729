import type { Metadata } from 'next'
import type { ReactNode } from 'react'
import { RecipeCard } from '@/components/agents/recipe-card'
import { SettingsSection } from '@/components/settings/settings-section'
import { TokenSettings } from '@/components/settings/token-settings'
import { CodeBlock } from '@/components/ui/code-block'
import { PageBody, PageHeader } from '@/components/ui/page-header'
import { listTokens } from '@/lib/accounts/tokens'
import { ownOrigin, pageAccess } from '@/lib/web/pages'
import {
  adviceRecipe,
  agentRecipes,
  hookRecipe,
  workflowRecipe,
} from '@/lib/workflows/agents/connection-recipes'

export const metadata: Metadata = { title: 'Connect your agent' }

export default async function ConnectPage({
  params,
}: PageProps<'/projects/[project]/connect'>): Promise<ReactNode> {
  const access = await pageAccess((await params).project)
  const installation = { origin: await ownOrigin(), projectKey: access.project.key }
  const { origin, projectKey } = installation
  return (
    <>
      <PageHeader title="Connect your agent" />
      <PageBody className="space-y-10">
        <p className="text-muted">
          A connected agent reads briefs and entries, and proposes what it learns. Make a token, and
          put it in the variable <code className="font-mono text-xs text-ink">CAIRN_TOKEN</code>{' '}
          wherever the agent starts. The settings below hold no secret, so they can be committed.
        </p>
        <TokenSettings tokens={await listTokens(access)} />
        <SettingsSection
          id="agent"
          title="Add Cairn to the agent"
          description="Then ask it to get the brief for an issue."
        >
          <RecipeCard recipes={agentRecipes(installation)} />
          <p className="text-muted">
            On the machine that has Cairn’s data, an agent can instead run{' '}
            <code className="font-mono text-xs text-ink">cairn mcp --project {projectKey}</code>,
            with no server and no token.
          </p>
        </SettingsSection>
        <SettingsSection
          id="advice"
          title="Advise Claude Code as it works"
          description="It is told what the library has, and what applies to each prompt and to each file that it reads or edits. At the end its transcript is stored, as below. This needs the cairn command where the agent runs."
        >
          <RecipeCard recipes={[adviceRecipe(installation)]} />
          <p className="text-muted">
            If Cairn is down or slow, the agent goes on without it. To keep transcripts to yourself,
            leave out <code className="font-mono text-xs text-ink">SessionEnd</code>.
          </p>
        </SettingsSection>
        <SettingsSection
          id="hook"
          title="Or only submit each finished conversation"
          description="The whole transcript is stored, with its secrets removed, and every member can read it. This needs Node.js 18 or later."
        >
          <RecipeCard recipes={[hookRecipe(installation)]} />
        </SettingsSection>
        <SettingsSection
          id="workflow"
          title="Publish related work on each new issue"
          description="Connect the tracker in Settings first. The runner has to reach Cairn, and nobody previews these reports."
        >
          <RecipeCard recipes={[workflowRecipe(installation)]} />
        </SettingsSection>
        <SettingsSection id="api" title="Scripts" description="The HTTP API takes the same tokens.">
          <div className="space-y-3">
            <CodeBlock>{`curl -H "Authorization: Bearer $CAIRN_TOKEN" ${origin}/api/v1/projects/${projectKey}/entries`}</CodeBlock>
            <a
              href={`${origin}/api/v1/openapi.json`}
              className="inline-block text-accent underline underline-offset-2"
            >
              The OpenAPI document
            </a>
          </div>
        </SettingsSection>
      </PageBody>
    </>
  )
}
