/** The work's result, or undefined if it takes longer. The work goes on either way. */
export async function waitAtMost<Result>(
  work: Promise<Result>,
  milliseconds: number,
): Promise<Result | undefined> {
  let timer: NodeJS.Timeout | undefined
  const timeUp = new Promise<undefined>((resolve) => {
    timer = setTimeout(() => resolve(undefined), milliseconds)
  })
  return Promise.race([work, timeUp]).finally(() => clearTimeout(timer))
}
