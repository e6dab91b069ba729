import v8 from 'node:v8'

/** For a process that holds a whole import. V8 would let its heap grow to four times what is in use. */
export function spareMemory(): void {
  v8.setFlagsFromString('--heap-growing-percent=20')
}
