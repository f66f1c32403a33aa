import { lstat, stat } from 'node:fs/promises'

/** When any of these last changed. The inode's time also tells of a restored copy or a new link. */
export async function changedAt(...paths: string[]): Promise<number> {
  const all = await Promise.all(
    paths.flatMap((path) => [stat, lstat].map((look) => look(path).catch(() => null))),
  )
  return Math.max(0, ...all.map((stats) => stats?.ctimeMs ?? 0))
}
