import { sep } from 'node:path'

/** By UTF-8 bytes, as Codex sorts. `<` compares UTF-16, which puts emoji before some letters. */
export function byteOrder(a: string, b: string): number {
  let index = 0
  while (index < a.length && a[index] === b[index]) index++
  return (a.codePointAt(index) ?? -1) - (b.codePointAt(index) ?? -1)
}

/** Folder by folder, so that `one/x` comes before `one-b/x`. */
export function pathOrder(a: string, b: string): number {
  return byteOrder(a.replaceAll(sep, '\0'), b.replaceAll(sep, '\0'))
}
