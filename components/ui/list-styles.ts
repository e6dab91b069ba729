export const LIST = 'divide-y rounded-lg border *:px-3 *:py-2'
