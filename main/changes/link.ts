/** A step with `isLinkItself` replaces a link and not its target. It holds the link as a text. */
import { readlink } from 'node:fs/promises'
import { readTextFile } from '../platform/files.ts'
import type { Read, Step } from './change.ts'

const PREFIX = 'A link to '

/** What is at `path`, in the form in which a step holds it. */
export async function readFor(
  { isLinkItself }: Pick<Step, 'isLinkItself'>,
  path: string,
  read: Read = readTextFile,
): Promise<string | null> {
  // Whatever stops readlink, there is no link.
  const target = isLinkItself ? await readlink(path).catch(() => null) : null
  return target === null ? read(path) : `${PREFIX}${target}\n`
}

/** Where the link leads, if that is what this side of the step is. */
export function linkIn({ isLinkItself }: Step, text: string): string | null {
  return isLinkItself && text.startsWith(PREFIX) ? text.slice(PREFIX.length, -1) : null
}
