import type { ReactNode } from 'react'
import { Kbd } from '@/components/ui/badge'
import { Dialog, DialogBody } from '@/components/ui/dialog'
import { SectionLabel } from '@/components/ui/page-header'
import { useDestinations } from './use-destinations'

type Shortcut = [does: string, keys: string]

const ON_SCREENS: Record<string, Shortcut[]> = {
  'In a list': [
    ['Search the list', '/'],
    ['Next and previous row', 'J K'],
    ['New entry or issue', 'C'],
  ],
  'In Review': [
    ['Approve, or edit and approve', 'A E'],
    ['Merge into an entry', 'M'],
    ['Reject, snooze, comment', 'R S C'],
    ['Select for a bulk decision', 'X'],
  ],
  'In Needs verifying': [
    ['Still true', 'V'],
    ['Update the names', 'U'],
    ['Edit, archive', 'E A'],
  ],
  'In Triage': [
    ['Publish, dismiss, open', 'P D O'],
    ['Confirm publishing', '⌘ Enter'],
  ],
  'On an entry or issue': [
    ['Edit', 'E'],
    ['Save', '⌘ Enter'],
    ['Brief, related work, prior art', '1 2 3'],
    ['Publish', 'P'],
    ['Close a hit, or leave an editor', 'Esc'],
  ],
}

export function ShortcutsDialog({ onClose }: { onClose(): void }): ReactNode {
  const anywhere: Shortcut[] = [
    ['Search and commands', '⌘ K'],
    ['Undo, while it is offered', 'Z'],
    ...useDestinations().map(({ label, key }): Shortcut => [
      `Go to ${label}`,
      `G ${key.toUpperCase()}`,
    ]),
  ]
  return (
    <Dialog title="Keyboard shortcuts" description="Ctrl works wherever ⌘ does." onClose={onClose}>
      <DialogBody isScrollable>
        {Object.entries({ Anywhere: anywhere, ...ON_SCREENS }).map(([place, shortcuts]) => (
          <section key={place}>
            <SectionLabel>{place}</SectionLabel>
            <dl className="space-y-1.5">
              {shortcuts.map(([does, keys]) => (
                <div key={does} className="flex justify-between">
                  <dt>{does}</dt>
                  <dd className="flex gap-1">
                    {keys.split(' ').map((key) => (
                      <Kbd key={key}>{key}</Kbd>
                    ))}
                  </dd>
                </div>
              ))}
            </dl>
          </section>
        ))}
      </DialogBody>
    </Dialog>
  )
}
