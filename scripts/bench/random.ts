export type Random = () => number

/** Park and Miller's generator: the same seed gives the same sets on every machine. */
export function seeded(seed: number): Random {
  let state = seed
  return () => (state = (state * 48_271) % 2_147_483_647) / 2_147_483_647
}

export function pick<Item>(items: Item[], random: Random): Item {
  return items[Math.floor(random() * items.length)]!
}

export function sample<Item>(items: Item[], count: number, random: Random): Item[] {
  const chosen = new Set<Item>()
  if (count >= items.length) return items
  while (chosen.size < count) chosen.add(pick(items, random))
  return [...chosen]
}
