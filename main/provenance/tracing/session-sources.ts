/** Turns a session's entries into texts with an origin, in the order the model met them. */
import { basename } from 'node:path'
import type { ContextEntry, Entry } from '../../sessions/transcript/entries.ts'
import type { Origin } from './copies.ts'
import { isAgentFile } from '../paths.ts'

export interface SourceText {
  readonly text: string
  readonly origin: Origin
  /** The command or the path that it came from. */
  readonly subject: string
}

const SEARCH = /(?:^|["'`\s])(?:rg|grep|git (?:grep|log))\s/
const WRITE = /<<|\s>>? ?[^&/\s]|\b(?:echo|printf|tee|apply_patch|sed -i|git commit)\b/
/** Codex's own records repeat the conversation. */
const OWN_RECORDS = /\.codex[\\/](?:sessions|history|memories)|rollout-\d/
const SUBJECT_LENGTH = 200

const slashed = (path: string) => path.replaceAll('\\', '/')
const isSearch = (call: string) => SEARCH.test(call.slice(0, SUBJECT_LENGTH)) && !WRITE.test(call)

export class SessionSources {
  /** Whether a command has reported since the last call; the call's output then only repeats it. */
  #ranCommand = false
  #call = '';

  *of(entry: Entry): Generator<SourceText> {
    const { turn } = entry
    const at = (text: string, kind: Origin['kind'], name: string, subject = ''): SourceText => ({
      text,
      subject,
      origin: { kind, name, class: kind === 'instructions' ? 'L2A' : 'L0', turn, ref: null },
    })
    if (entry.type === 'item') yield* this.#ofItem(entry)
    if (entry.type === 'patch') {
      for (const { path, hunks } of entry.files)
        yield at(linesOf(hunks, '+').join('\n'), 'written', basename(path), path)
    }
    if (entry.type !== 'command') return
    const { command, output, reads } = entry
    const subject = command.slice(0, SUBJECT_LENGTH)
    this.#ranCommand = true
    if (!isSearch(command)) yield at(command, 'written', 'a command', command)
    if (OWN_RECORDS.test(command)) return
    const names = reads.map((path) => basename(path)).join(', ')
    const forAgents = reads.filter((path) =>
      isAgentFile(slashed(path).split('/').slice(-3).join('/')),
    )
    const isOneCommand = !/&&|[;\n]/.test(command)
    if (reads.length > 0 && isOneCommand && forAgents.length === reads.length)
      yield at(output, 'instructions', names, subject)
    else if (reads.length > 0 && isOneCommand && forAgents.length === 0)
      yield at(output, 'file', `${names}, read in turn ${turn}`, subject)
    else yield at(output, 'output', `Command output in turn ${turn}`, subject)
  }

  *#ofItem(item: ContextEntry): Generator<SourceText> {
    const { text, turn, ref, kind } = item
    const when = turn === 0 ? 'before the fork' : `in turn ${turn}`
    const as = (kind: Origin['kind'], name: string, subject = ''): SourceText => ({
      text,
      subject,
      origin: { kind, name, class: item.class, turn, ref },
    })
    // What a compaction keeps was seen when it was first said.
    if (item.isRetained && kind !== 'instructions') return
    if (kind === 'tool-call') {
      this.#ranCommand = false
      this.#call = text.slice(0, SUBJECT_LENGTH)
      if (!isSearch(text)) yield as('written', 'a tool call', text)
    } else if (kind === 'tool-output') {
      if (!this.#ranCommand && !OWN_RECORDS.test(this.#call))
        yield as('output', `Tool output ${when}`, this.#call)
    } else if (kind === 'user') yield as('user', `Your message ${when}`)
    else if (kind === 'assistant') yield as('assistant', `Codex's message ${when}`)
    else if (kind !== 'instructions') yield as('reasoning', `Codex's ${kind} ${when}`)
    else if (item.class === 'L0') yield as('output', 'The environment')
    else yield as('instructions', item.class === 'L2A' ? 'AGENTS.md' : `the ${item.label} layer`)
  }
}

export function linesOf(hunks: string, sign: '+' | '-'): string[] {
  return hunks.split('\n').flatMap((line) => (line.startsWith(sign) ? [line.slice(1)] : []))
}
