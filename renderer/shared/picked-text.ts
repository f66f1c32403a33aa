/** `file.text()` would put U+FFFD for each byte that is not UTF-8, without a word. */
export async function textOfPicked(file: File): Promise<string> {
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(await file.arrayBuffer())
  } catch {
    throw new Error(`${file.name} cannot be read as UTF-8 text. Save it as UTF-8 and try again.`)
  }
}
