interface DiffLine {
  readonly kind: 'file' | 'hunk' | 'added' | 'removed' | 'same'
  readonly text: string
  /** In the new file, or in the old one for a removed line. */
  readonly number: number | null
}

const HUNK = /^@@ -(\d+),(\d+) \+(\d+),(\d+) @@/

/** Reads a unified diff by its hunks' lengths, since a removed `-- x` looks like a file header. */
export function readDiff(diff: string): DiffLine[] {
  const lines: DiffLine[] = []
  let [oldLine, oldEnd, newLine, newEnd] = [0, 0, 0, 0]
  let oldPath = ''
  for (const line of diff.split('\n')) {
    const isInHunk = oldLine < oldEnd || newLine < newEnd
    const text = line.slice(1)
    const range = HUNK.exec(line)
    if (range) {
      oldLine = Number(range[1])
      oldEnd = oldLine + Number(range[2])
      newLine = Number(range[3])
      newEnd = newLine + Number(range[4])
      lines.push({ kind: 'hunk', text: line, number: null })
    } else if (line.startsWith('\\')) {
      lines.push({ kind: 'hunk', text: text.trim(), number: null })
    } else if (!isInHunk) {
      const path = line.slice('+++ '.length)
      if (line.startsWith('---')) oldPath = path
      if (line.startsWith('+++'))
        lines.push({ kind: 'file', text: path === '/dev/null' ? oldPath : path, number: null })
    } else if (line.startsWith('+')) {
      lines.push({ kind: 'added', text, number: newLine++ })
    } else if (line.startsWith('-')) {
      lines.push({ kind: 'removed', text, number: oldLine++ })
    } else {
      oldLine++
      lines.push({ kind: 'same', text, number: newLine++ })
    }
  }
  return lines
}
