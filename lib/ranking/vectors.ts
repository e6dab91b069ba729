/** A sentence embedding at a byte for each dimension, which ranks as well as floats do. */
export interface Vector {
  /** Four dimensions in each, since reading them takes longer than multiplying them. */
  packed: Int32Array
  norm: number
}

/** A stretch of text that is embedded by itself. Equal texts share one. */
export interface Passage {
  hash: string
  vector: Vector | null
}

/** What a query means. */
export interface Meaning {
  vector: Vector
  /** The cosine that this model gives texts on unrelated subjects. */
  baseline: number
}

export function quantise(floats: ArrayLike<number>): Int8Array {
  const values = Array.from(floats)
  const largest = values.reduce((most, value) => Math.max(most, Math.abs(value)), 0) || 1
  return Int8Array.from(values, (value) => Math.round((127 * value) / largest))
}

export function toVector(values: Int8Array): Vector {
  const packed = new Int32Array(Math.ceil(values.length / 4))
  new Int8Array(packed.buffer).set(values)
  return { packed, norm: Math.sqrt(dot(packed, packed)) || 1 }
}

export function cosine(a: Vector, b: Vector): number {
  return a.packed.length === b.packed.length ? dot(a.packed, b.packed) / (a.norm * b.norm) : 0
}

/** Shifting left and then right takes one signed byte out of four. */
export function dot(a: Int32Array, b: Int32Array, startInB = 0): number {
  const { length } = a
  let total = 0
  for (let at = 0; at < length; at += 1) {
    const x = a[at]!
    const y = b[startInB + at]!
    const four =
      Math.imul((x << 24) >> 24, (y << 24) >> 24) +
      Math.imul((x << 16) >> 24, (y << 16) >> 24) +
      Math.imul((x << 8) >> 24, (y << 8) >> 24) +
      Math.imul(x >> 24, y >> 24)
    total = (total + four) | 0
  }
  return total
}
