import { SlidersHorizontal } from 'lucide-react'
import type { ReactNode } from 'react'
import { Button } from '@/components/ui/button'
import { Menu, MenuChoice, MenuSeparator } from '@/components/ui/menu'
import type { Ranker } from '@/lib/model/project-settings'

const FORMS = { rendered: 'Rendered', markdown: 'Markdown', json: 'JSON' }
export type TextForm = keyof typeof FORMS

interface ViewMenuProps {
  form: TextForm
  /** Null for an output that has only one. */
  ranker: Ranker | null
  onForm(form: TextForm): void
  onRanker(ranker: Ranker): void
}

export function ViewMenu({ form, ranker, onForm, onRanker }: ViewMenuProps): ReactNode {
  return (
    <Menu
      trigger={
        <Button variant="ghost" className="-mr-2.5">
          <SlidersHorizontal />
          <span className="max-sm:sr-only">View</span>{' '}
          {ranker === 'classic' && <span className="text-accent">Classic ranker</span>}
        </Button>
      }
    >
      <MenuChoice label="Show the text as" value={form} options={FORMS} onChange={onForm} />
      {ranker && (
        <>
          <MenuSeparator />
          <MenuChoice
            label="Ranker"
            value={ranker}
            options={{ default: 'Default', classic: 'Classic' }}
            onChange={onRanker}
          />
          <p className="max-w-52 px-2 pt-1 pb-1.5 text-xs text-muted">
            Classic ranks as the tool that this output comes from does: Conductor, Worklog or Tiki.
          </p>
        </>
      )}
    </Menu>
  )
}
