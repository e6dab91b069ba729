import { useQuery } from '@tanstack/react-query'
import { Command } from 'cmdk'
import { useState, type ReactNode } from 'react'
import { queries } from '@/components/data/queries'
import { useProject } from '@/components/project/project-context'
import { Dialog } from '@/components/ui/dialog'
import { POPUP_ITEM } from '@/components/ui/menu'
import { shownKey } from '@/lib/outputs/building/adjustments'

const FOUND_AMONG = { entry: 'entries', issue: 'issues', change: 'changes' } as const

export interface Picked {
  type: 'entry' | 'issue' | 'change'
  key: string
  title: string
}

interface PickerProps {
  title: string
  types: Picked['type'][]
  /** Offered before anything is typed. */
  suggestions?: Picked[]
  except?: string
  /** Also offers archived, merged and unverified entries. */
  hasEveryEntry?: boolean
  onPick(picked: Picked): void
  onClose(): void
}

/** Such as "entry, issue or change". */
export function anyOf(types: Picked['type'][]): string {
  return new Intl.ListFormat('en-GB', { type: 'disjunction' }).format(types)
}

/** Finds a served entry, an issue or a change by its id or words. */
export function Picker({
  title,
  types,
  suggestions = [],
  except,
  hasEveryEntry,
  onPick,
  onClose,
}: PickerProps): ReactNode {
  const { key: project } = useProject()
  const [text, setText] = useState('')
  const [highlighted, setHighlighted] = useState('')
  const isSearching = text.trim() !== ''
  const { data, error, isFetching } = useQuery({
    ...queries.search(project, { q: text, all: hasEveryEntry ? 'true' : '' }),
    enabled: isSearching,
  })
  const found = types
    .flatMap((type) => (data?.[FOUND_AMONG[type]] ?? []).map((hit) => ({ ...hit, type })))
    .sort((a, b) => Number(b.isById) - Number(a.isById))
  const choices = (isSearching ? found : suggestions).filter(({ key }) => key !== except)
  const values = choices.map(({ type, key }) => `${type} ${key}`)

  return (
    <Dialog title={title} onClose={onClose} className="max-w-xl">
      <Command
        label={title}
        shouldFilter={false}
        value={values.includes(highlighted) ? highlighted : (values[0] ?? '')}
        onValueChange={setHighlighted}
      >
        <Command.Input
          value={text}
          onValueChange={setText}
          placeholder="Search by id or words…"
          className="h-10 w-full border-y px-5 outline-none placeholder:text-muted"
        />
        <Command.List className="max-h-80 overflow-y-auto p-2">
          <Command.Empty className="py-6 text-center text-muted">
            {error?.message ??
              (!isSearching
                ? 'Type to search.'
                : isFetching
                  ? 'Searching…'
                  : 'Nothing matches that.')}
          </Command.Empty>
          {choices.map((choice, at) => (
            <Command.Item
              key={values[at]}
              value={values[at]}
              className={POPUP_ITEM}
              onSelect={() => onPick(choice)}
            >
              <span className="flex-1 truncate">{choice.title}</span>
              <span className="max-w-40 truncate font-mono text-xs text-muted">
                {shownKey(choice)}
              </span>
            </Command.Item>
          ))}
        </Command.List>
      </Command>
    </Dialog>
  )
}
