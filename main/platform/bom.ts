/** The byte order mark, with which some Windows editors start a file. */
export const BOM = '\uFEFF'

export function withoutBom(text: string): string {
  return text.startsWith(BOM) ? text.slice(1) : text
}
