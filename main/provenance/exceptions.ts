/** What fails `--check`, and the list by which a project lets some of it pass. */
import type { Review } from './types.ts'

/**
 * The findings' ids, and the paths of files whose text was not reviewed. `list` has one of either
 * to a line. It makes nothing L1A, since anything can write a file.
 */
export function failuresOf({ findings, files }: Review, list: string): string[] {
  const excepted = new Set(list.split('\n').map((line) => line.replace(/\s#.*/, '').trim()))
  return [
    ...findings.map(({ id }) => id),
    ...files.flatMap(({ path, hasUnreadText }) => (hasUnreadText ? path : [])),
  ].filter((failure) => !excepted.has(failure))
}
