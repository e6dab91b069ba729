// A lead corrects an entry's anchors. Doing the same again changes nothing.
import type { Access } from '@/lib/access/authorize'
import { AppError } from '@/lib/core/app-error'
import { hashOf } from '@/lib/core/hash'
import { db } from '@/lib/db/client'
import type { AnchorRow } from '@/lib/db/rows'
import type {
  AddAnchorInput,
  MoveAnchorInput,
  SeenAnchor,
} from '@/lib/knowledge/anchors/anchor-schemas'
import { requireEntry, requireUnmerged } from '@/lib/knowledge/entries/find-entry'
import { checkValidity } from '@/lib/knowledge/trust/check-validity'
import { formatPlace, type Place } from '@/lib/model/code-place'
import { writeProject } from '@/lib/projects/write-project'
import { wordOfPath } from '@/lib/repository/names/defined-in-line'
import { requirePlace } from '@/lib/repository/names/find-place'
import { requireCode } from '@/lib/repository/names/open-code'
import { parseDefinitionName } from '@/lib/repository/names/trace-definition'

type Columns = Omit<AnchorRow, 'entryId' | 'projectId'>
type Tie = Omit<Columns, 'name'> & Place

interface Edit {
  type: 'anchor.added' | 'anchor.moved' | 'anchor.removed' | 'anchor.restored'
  anchor: Columns
}

export async function addAnchor(
  access: Access<'entry.write'>,
  { key, target }: AddAnchorInput,
): Promise<void> {
  const tie = await tieTo(access, target)
  await editAnchors(access, key, (anchors) => {
    const there = anchors.find((anchor) => isAt(anchor, tie))
    if (there?.target && !there.isRemoved) return null
    // One that the text gave now stays, whatever becomes of the text.
    const short = tie.definition ?? tie.path
    const isTaken = anchors.some(({ name }) => name === short)
    const name = there?.name ?? (isTaken ? formatPlace(tie) : short)
    return { type: 'anchor.added', anchor: { ...tie, name } }
  })
}

export async function moveAnchor(
  access: Access<'entry.write'>,
  { target, ...seen }: MoveAnchorInput,
): Promise<void> {
  const tie = await tieTo(access, target)
  await editAnchors(access, seen.key, (anchors) => {
    const anchor = anchors.find(({ name }) => name === seen.name)
    if (anchor && !anchor.isRemoved && isAt(anchor, tie)) return null
    if (anchor?.isRemoved || anchor?.target !== seen.seenTarget) throw changedSince(seen)
    return { type: 'anchor.moved', anchor: { ...tie, name: seen.name } }
  })
}

export function removeAnchor(access: Access<'entry.write'>, seen: SeenAnchor): Promise<void> {
  return setRemoved(access, seen, true)
}

export function restoreAnchor(access: Access<'entry.write'>, seen: SeenAnchor): Promise<void> {
  return setRemoved(access, seen, false)
}

function setRemoved(access: Access, seen: SeenAnchor, isRemoved: boolean): Promise<void> {
  return editAnchors(access, seen.key, (anchors) => {
    const anchor = anchors.find(({ name }) => name === seen.name)
    if (anchor?.isRemoved === isRemoved) return null
    if (!anchor || anchor.target !== seen.seenTarget) throw changedSince(seen)
    const type = isRemoved ? 'anchor.removed' : 'anchor.restored'
    return { type, anchor: { ...anchor, isRemoved } }
  })
}

async function editAnchors(
  access: Access,
  key: string,
  decide: (anchors: Columns[]) => Edit | null,
): Promise<void> {
  const id = await writeProject(access, async (write) => {
    const { projectId } = write
    const entry = requireUnmerged(await requireEntry(projectId, key))
    const entryId = entry.id
    const edit = decide(await db().anchor.findMany({ where: { entryId } }))
    if (!edit) return entryId
    const { type, anchor } = edit
    await db().anchor.upsert({
      where: { entryId_name: { entryId, name: anchor.name } },
      create: { ...anchor, entryId, projectId },
      update: anchor,
    })
    await db().entry.update({ where: { id: entryId }, data: { anchoredVersion: 0 } })
    write.emit({ type, entry })
    return entryId
  })
  await checkValidity(access, { id })
}

async function tieTo({ project }: Access, target: string): Promise<Tie> {
  const code = await requireCode(project)
  const place = await requirePlace(code, target)
  const { path, definition } = place
  return {
    ...place,
    target: formatPlace(place),
    wordHash: hashOf(definition ? parseDefinitionName(definition).name : wordOfPath(path)),
    state: 'present',
    commit: null,
    successor: null,
    basePath: path,
    baseCommit: code.history.head,
    isRemoved: false,
    acceptedCommit: null,
  }
}

function isAt({ state, path, definition }: Columns, place: Place): boolean {
  const isStanding = state === 'present' || state === 'changed'
  return isStanding && path === place.path && definition === place.definition
}

function changedSince({ key, name }: SeenAnchor): AppError {
  return new AppError('conflict', `The anchor ${name} has changed since you opened ${key}.`)
}
