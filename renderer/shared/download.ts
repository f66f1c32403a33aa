const CHARACTERS_A_TASK = 1_000_000

export async function download(name: string, content: BlobPart): Promise<void> {
  const parts = typeof content === 'string' ? await encoded(content) : [content]
  const link = document.createElement('a')
  link.href = URL.createObjectURL(new Blob(parts))
  link.download = name
  link.click()
  URL.revokeObjectURL(link.href)
}

/** Encoding a long report at once would hold the page. Cuts at line ends split no character. */
async function encoded(text: string): Promise<Blob[]> {
  const parts: Blob[] = []
  for (let start = 0, end; start < text.length; start = end) {
    if (start > 0) await new Promise((resolve) => setTimeout(resolve))
    end = text.indexOf('\n', start + CHARACTERS_A_TASK) + 1 || text.length
    parts.push(new Blob([text.slice(start, end)]))
  }
  return parts
}
