/** By UTF-8 bytes, as Codex sorts. `<` compares UTF-16, which puts emoji before some letters. */
export function byteOrder(a: string, b: string): number {
  let index = 0
  while (index < a.length && a[index] === b[index]) index++
  return (a.codePointAt(index) ?? -1) - (b.codePointAt(index) ?? -1)
}
