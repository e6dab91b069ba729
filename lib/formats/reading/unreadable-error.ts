/** Thrown by readers for bad input; the problem log turns it into a problem with a place. */
export class UnreadableError extends Error {
  constructor(
    message: string,
    readonly line?: number,
  ) {
    super(message)
  }
}
