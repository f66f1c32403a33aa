import { join } from 'node:path'
import { errorCode } from '../../platform/failure.ts'
import { recordAt } from '../lineage.ts'
import { readLineBatches } from '../lines.ts'
import { fieldsOf, listOf, parseFields, stringOf } from '../records.ts'
import type { FileState } from './thread-reader.ts'

const MAX_TITLE_CHARS = 160
const NAMES_FILE = 'session_index.jsonl'
/** An editor puts its open files first, and then this. */
const REQUEST_HEADING = '## My request for Codex:'

/** The names that sessions were given in Codex, by id. The last one counts. */
export async function readNames(codexHome: string): Promise<Map<string, string>> {
  const names = new Map<string, string>()
  await unlessUnreadable(async () => {
    for await (const lines of readLineBatches(join(codexHome, NAMES_FILE))) {
      for (const { bytes } of lines) {
        const { id, thread_name: name } = parseFields(bytes?.toString() ?? '')
        if (typeof id === 'string' && typeof name === 'string') names.set(id, name)
      }
    }
  })
  return names
}

/** Its name, the start of the user's first message, or a sub-agent's path. Empty if it has none. */
export async function readTitle(files: readonly FileState[], name?: string): Promise<string> {
  const state = files.find(({ tally }) => tally.titleOffset !== null) ?? files[0]
  const text = name || (state && (await unlessUnreadable(() => firstWords(state)))) || ''
  return text.trimStart().slice(0, MAX_TITLE_CHARS).toWellFormed().replace(/\s+/g, ' ').trim()
}

async function firstWords({ file, tally }: FileState): Promise<string> {
  const record = await recordAt(file.path, tally.titleOffset ?? 0)
  const { message, item, content, agent_path } = record?.payload ?? {}
  const parts = listOf(fieldsOf(item).content ?? content).map(fieldsOf)
  const text = stringOf(message ?? agent_path) ?? parts.map(({ text }) => stringOf(text)).join(' ')
  const hasImage = parts.some(({ type }) => stringOf(type)?.endsWith('image'))
  return text.split(REQUEST_HEADING).at(-1)!.trim() || (hasImage ? 'An image' : '')
}

/** A title can be done without, and the next update reports a session that cannot be read. */
async function unlessUnreadable<Result>(read: () => Promise<Result>): Promise<Result | undefined> {
  try {
    return await read()
  } catch (error) {
    if (errorCode(error) === undefined) throw error
    return undefined
  }
}
