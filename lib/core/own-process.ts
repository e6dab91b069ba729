import os from 'node:os'
import v8 from 'node:v8'

/** For a process that holds a whole import. V8 would let its heap grow to four times what is in use. */
export function spareMemory(): void {
  v8.setFlagsFromString('--heap-growing-percent=20')
}

/** For a worker, so that the server gets the processor first. */
export function lowerPriority(): void {
  os.setPriority(Math.max(os.getPriority(), os.constants.priority.PRIORITY_BELOW_NORMAL))
}
