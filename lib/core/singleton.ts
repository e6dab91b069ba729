/** Next.js loads a module once for each bundle; what must exist once lives on `globalThis`. */
export function singleton<Value>(name: string, create: () => Value): Value {
  const holder = globalThis as Record<symbol, unknown>
  return (holder[Symbol.for(`cairn.${name}`)] ??= create()) as Value
}
