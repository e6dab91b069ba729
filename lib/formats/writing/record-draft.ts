import type { EntryField } from '../entry-state'
import type { JsonObject } from '../format'
import { plainName } from '../reading/fields'
import { isObject } from '../reading/json'

/** A copy of a source's record that takes Cairn's changes, under the names that it already uses. */
export class RecordDraft<Field extends string = EntryField> {
  readonly record: JsonObject

  constructor(
    original: unknown,
    private readonly changed: ReadonlySet<Field> = new Set(),
  ) {
    this.record = isObject(original) ? { ...original } : {}
  }

  hasChanged(...fields: Field[]): boolean {
    return fields.some((field) => this.changed.has(field))
  }

  has(...names: string[]): boolean {
    return this.keysFor(names).length > 0
  }

  get(name: string): unknown {
    return this.record[this.keysFor([name])[0] ?? name]
  }

  /** Sets a value if one of the fields that it is made from has changed. */
  follow(fields: Field | Field[], names: string | string[], value: unknown): void {
    if (this.hasChanged(...([fields].flat() as Field[]))) this.set(names, value)
  }

  /** An empty value removes the field under each of its names, so that none shows through. */
  set(given: string | string[], value: unknown): void {
    const names = [given].flat()
    if (!isEmpty(value)) this.put(names, value)
    else for (const key of this.keysFor(names)) delete this.record[key]
  }

  /** For a field that has to be there, even if it is empty. */
  put(given: string | string[], value: unknown): void {
    const names = [given].flat()
    this.record[this.keysFor(names)[0] ?? names[0]!] = value
  }

  private keysFor(names: string[]): string[] {
    const keys = Object.keys(this.record)
    return names.flatMap((name) => keys.filter((key) => plainName(key) === plainName(name)))
  }
}

function isEmpty(value: unknown): boolean {
  if (value === undefined || value === null || value === '') return true
  return typeof value === 'object' && Object.keys(value).length === 0
}

/** Hands out ids that are not taken: the wanted one, else the first free one that `next` makes. */
export function idGiver(
  taken: Iterable<string>,
  next: (attempt: number) => string,
): (wanted: string | null) => string {
  const ids = new Set(taken)
  let attempt = 0
  return (wanted) => {
    let id = wanted
    while (id === null || ids.has(id)) id = next((attempt += 1))
    ids.add(id)
    return id
  }
}
