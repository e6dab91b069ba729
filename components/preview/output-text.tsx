import type { ReactNode } from 'react'
import { Callout } from '@/components/ui/callout'
import { CodeBlock } from '@/components/ui/code-block'
import { ParsedMarkdown } from '@/components/ui/parsed-markdown'
import type { OutputView } from '@/lib/outputs/previewing/preview-output'
import { NoHits } from './no-hits'
import { TextItem } from './text-item'
import type { TextForm } from './view-menu'

/** The text exactly as it is published or served, and below it why a part of it is empty. */
export function OutputText({ output, form }: { output: OutputView; form: TextForm }): ReactNode {
  const { markdown, tree, json, isIndexing } = output
  return (
    <div className="max-w-3xl space-y-4 px-5 py-4">
      {isIndexing && (
        <Callout>
          Cairn is still indexing this project, so matches may be missing. This updates by itself.
        </Callout>
      )}
      <section aria-label="The text" tabIndex={0} className="rounded-xs outline-offset-8">
        {form === 'json' ? (
          <CodeBlock>{JSON.stringify(json, null, 2)}</CodeBlock>
        ) : !markdown ? (
          <p className="text-base font-semibold">Nothing to say</p>
        ) : form === 'markdown' ? (
          <CodeBlock>{markdown.trim()}</CodeBlock>
        ) : (
          <ParsedMarkdown text={markdown} tree={tree} item={TextItem} className="prose-compact" />
        )}
      </section>
      <NoHits output={output} />
    </div>
  )
}
