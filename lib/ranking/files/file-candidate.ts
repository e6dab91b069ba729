import type { Definition } from '@/lib/model/definition'
import { classicTextOf } from '../classic/worklog-rule'
import type { FileCandidate } from '../hit'
import type { Tally } from '../tally'
import { roleOf } from './roles'

export interface IndexedFile {
  id: string
  path: string
  content: string
  definitions: Definition[]
}

const NO_OWNERS: string[] = []

export function toFileCandidate(file: IndexedFile, { lengths }: Tally): FileCandidate {
  const names = new Map<string, string[]>()
  for (const { name, owner } of file.definitions) {
    const owners = names.get(name) ?? NO_OWNERS
    names.set(name, owner && !owners.includes(owner) ? [...owners, owner] : owners)
  }
  return {
    id: file.id,
    key: file.path,
    classicText: classicTextOf(file),
    role: roleOf(file.path),
    length: lengths.body,
    names,
  }
}
