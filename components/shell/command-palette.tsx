import { keepPreviousData, useQuery, useQueryClient } from '@tanstack/react-query'
import { Command } from 'cmdk'
import {
  BookOpen,
  CircleDot,
  File,
  GitCommitHorizontal,
  Inbox,
  MessagesSquare,
  Search,
  type LucideIcon,
} from 'lucide-react'
import { useRouter } from 'next/navigation'
import { useState, type KeyboardEvent, type ReactNode } from 'react'
import { queries } from '@/components/data/queries'
import { isIssueReference } from '@/components/issues/issue-reference'
import { useProject } from '@/components/project/project-context'
import { Kbd } from '@/components/ui/badge'
import { Dialog } from '@/components/ui/dialog'
import { POPUP_ITEM } from '@/components/ui/menu'
import { shortCommit } from '@/lib/model/change'
import type { ProjectSummary } from '@/lib/projects/list-projects'
import { useCommands, type Choice } from './use-commands'

interface CommandPaletteProps {
  projects: ProjectSummary[]
  onShowShortcuts(): void
  onClose(): void
}

export function CommandPalette({
  projects,
  onShowShortcuts,
  onClose,
}: CommandPaletteProps): ReactNode {
  const router = useRouter()
  const project = useProject()
  const [text, setText] = useState('')
  const [highlighted, setHighlighted] = useState('')
  const typed = text.trim().toLowerCase()
  const client = useQueryClient()
  const search = queries.search(project.key, { q: text })
  const { data, error, isFetching, isPlaceholderData } = useQuery({
    ...search,
    enabled: typed !== '',
    placeholderData: keepPreviousData,
  })
  const { here, anywhere } = useCommands(projects, onShowShortcuts)
  const isTyped = ({ label }: Choice): boolean =>
    typed.split(/\s+/).every((word) => label.toLowerCase().includes(word))

  function groupsOf(results: typeof data): [string, Choice[]][] {
    const found = (
      type: 'entries' | 'issues' | 'changes',
      icon: LucideIcon,
      pathOf: (key: string) => string,
    ): Choice[] =>
      (results?.[type] ?? []).map(({ key, title, isById }) => ({
        label: title,
        id: type === 'changes' ? shortCommit(key) : key,
        isById,
        icon,
        run: () => router.push(pathOf(key)),
      }))
    const byReference = {
      label: `Open issue ${text.trim()}`,
      icon: CircleDot,
      run: () => router.push(project.paths.openIssue(text)),
    }
    const byId = (noun: string, icon: LucideIcon, pathOf: (key: string) => string): Choice => ({
      label: `Open ${noun} ${typed.toUpperCase()}`,
      icon,
      run: () => router.push(pathOf(typed.toUpperCase())),
    })
    const isUnlisted = isIssueReference(text) && !results?.issues.some(({ isById }) => isById)
    const hasTypedId = ([, [first]]: [string, Choice[]]): number =>
      Number(first?.isById ?? first?.id?.toLowerCase() === typed)
    const hasTypedTitle = ([, [first]]: [string, Choice[]]): number => Number(isTyped(first!))
    return Object.entries({
      Open: isUnlisted ? [byReference] : [],
      'On this screen': here.filter(isTyped),
      Commands: anywhere.filter(isTyped),
      'By id': [
        /^p\d+$/.test(typed) && byId('proposal', Inbox, project.paths.proposal),
        /^c\d+$/.test(typed) && byId('conversation', MessagesSquare, project.paths.conversation),
      ].filter((choice) => !!choice),
      Entries: found('entries', BookOpen, project.paths.entry),
      Issues: found('issues', CircleDot, project.paths.issue),
      Changes: found('changes', GitCommitHorizontal, project.paths.change),
      Files: (results?.files ?? []).map((path): Choice => ({
        label: path,
        icon: File,
        run: () => router.push(project.paths.code(path)),
      })),
    })
      .filter(([, choices]) => choices.length > 0)
      .sort((a, b) => hasTypedId(b) - hasTypedId(a) || hasTypedTitle(b) - hasTypedTitle(a))
  }
  const groups = groupsOf(typed ? data : undefined)
  // Results arrive after the keystroke, so the first is highlighted here and not by cmdk.
  const values = groups.flatMap(([, choices]) => choices.map(valueOf))

  function choose(choice: Choice | undefined): void {
    if (!choice) return
    onClose()
    choice.run()
  }

  /** Someone who types fast means the first result for all that they typed. */
  function waitForResults(event: KeyboardEvent): void {
    if (event.key !== 'Enter' || !typed || (data && !isPlaceholderData)) return
    event.preventDefault()
    client.fetchQuery(search).then(
      (results) => choose(groupsOf(results)[0]?.[1][0]),
      () => {},
    )
  }

  return (
    <Dialog isBare title="Search and commands" onClose={onClose} className="max-w-xl">
      <Command
        label="Search and commands"
        shouldFilter={false}
        vimBindings={false}
        value={values.includes(highlighted) ? highlighted : values[0]}
        onValueChange={setHighlighted}
        onKeyDown={waitForResults}
      >
        <div className="flex items-center gap-2.5 border-b px-4">
          <Search className="size-4 text-muted" />
          <Command.Input
            value={text}
            onValueChange={(next) => {
              setText(next)
              setHighlighted('')
            }}
            placeholder="Search entries, issues, changes and files, or type a command…"
            className="h-12 flex-1 text-base outline-none placeholder:text-muted"
          />
        </div>
        <Command.List className="max-h-[60vh] overflow-y-auto p-1.5">
          <Command.Empty className="py-8 text-center text-muted">
            {error?.message ?? (isFetching ? 'Searching…' : 'Nothing matches that.')}
          </Command.Empty>
          {groups.map(([heading, choices]) => (
            <Command.Group
              key={heading}
              heading={<div className="px-2 py-1.5 text-xs text-muted">{heading}</div>}
            >
              {choices.map((choice) => (
                <Command.Item
                  key={valueOf(choice)}
                  value={valueOf(choice)}
                  className={POPUP_ITEM}
                  onSelect={() => choose(choice)}
                >
                  <choice.icon className="text-muted" />
                  <span className="flex-1 truncate">{choice.label}</span>
                  <span className="max-w-40 truncate font-mono text-xs text-muted">
                    {choice.id}
                  </span>
                  <span aria-hidden className="flex gap-1 empty:hidden max-lg:hidden">
                    {choice.shortcut?.split(' ').map((key) => (
                      <Kbd key={key}>{key.toUpperCase()}</Kbd>
                    ))}
                  </span>
                </Command.Item>
              ))}
            </Command.Group>
          ))}
        </Command.List>
      </Command>
    </Dialog>
  )
}

function valueOf({ id = '', label }: Choice): string {
  return `${id} ${label}`.trim()
}
