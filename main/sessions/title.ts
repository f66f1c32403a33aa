import { errorCode } from '../platform/failure.ts'
import { readLines } from './lines.ts'
import { fieldsOf, listOf, parseRecord, stringOf } from './records.ts'
import type { FileState } from './thread-reader.ts'

const MAX_TITLE_CHARS = 160

/** The start of the user's first message, or a sub-agent's name. Null if the files have neither. */
export async function readTitle(files: readonly FileState[]): Promise<string | null> {
  const state = files.find(({ tally }) => tally.titleOffset !== null) ?? files[0]
  if (state === undefined) return null
  try {
    for await (const line of readLines(state.file.path, { from: state.tally.titleOffset ?? 0 })) {
      const { message, item, agent_path } = parseRecord(line.bytes)?.payload ?? {}
      const parts = listOf(fieldsOf(item).content).map((part) => stringOf(fieldsOf(part).text))
      const text = (stringOf(message ?? agent_path) ?? parts.join(' ')).trimStart()
      const start = text.slice(0, MAX_TITLE_CHARS).toWellFormed()
      return start.replace(/\s+/g, ' ').trim() || null
    }
  } catch (error) {
    // The file has gone or is damaged, which the next update reports.
    if (errorCode(error) === undefined) throw error
  }
  return null
}
