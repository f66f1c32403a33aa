/** Writes one invented session in the records that Codex uses. */
import { randomUUID } from 'node:crypto'
import { mkdirSync, readFileSync, utimesSync, writeFileSync } from 'node:fs'
import { basename, dirname, join, resolve } from 'node:path'
import { pathToFileURL } from 'node:url'
import { BASE_PROMPT } from '../../codex/request.ts'

export type Layer = readonly [label: string, text: string]

export interface Opening {
  readonly at: number
  readonly cwd: string
  readonly client: string
  readonly version: string
  readonly model: string
  readonly tools: readonly object[]
  readonly layers: readonly Layer[]
}

const WINDOW_TOKENS = 258_400
const BYTES_PER_TOKEN = 4
const CACHE_BLOCK_TOKENS = 128
const USER_LABEL = /^(?:user|agents_md|skills)\.|environment_context$/

export class Rollout {
  readonly #opening: Opening
  readonly #id: string
  readonly #lines: string[] = []
  readonly #said: Layer[] = []
  #now: number
  #turnId = ''
  #contextBytes = 0
  #cachedBytes = 0
  #hasLayers = false

  constructor(opening: Opening, parent?: Rollout) {
    const { at, cwd, client, version, layers } = opening
    this.#opening = opening
    this.#now = at
    this.#id = this.#newId()
    if (parent) [this.#contextBytes, this.#hasLayers] = [parent.#contextBytes, true]
    this.#record('session_meta', {
      id: this.#id,
      timestamp: new Date(at).toISOString(),
      cwd,
      originator: client,
      cli_version: version,
      model_provider: 'openai',
      base_instructions: { text: new Map(layers).get(BASE_PROMPT) },
      history_mode: 'paginated',
      ...(parent && {
        forked_from_id: parent.#id,
        history_base: {
          thread_id: parent.#id,
          end_ordinal_exclusive: parent.#lines.length,
          end_byte_offset: Buffer.byteLength(parent.#lines.join('')),
        },
      }),
    })
  }

  fork(at: number): Rollout {
    return new Rollout({ ...this.#opening, at }, this)
  }

  /** `updates` are the layers that Codex appends before the message. */
  ask(text: string, ...updates: Layer[]): this {
    const { cwd, model } = this.#opening
    this.#startTurn()
    if (!this.#hasLayers) for (const item of this.#layerItems()) this.#item(item)
    this.#hasLayers = true
    this.add(...updates)
    this.#record('turn_context', { turn_id: this.#turnId, cwd, model })
    this.#said.push(['user.text', text])
    this.add(['user.text', text])
    return this.#completed({ type: 'UserMessage', content: [{ type: 'text', text }] })
  }

  add(...layers: Layer[]): this {
    for (const layer of layers) this.#item(messageOf(layer))
    return this
  }

  run(cmd: string, output: string, parsed: object = { type: 'unknown' }): this {
    return this.#call(`exec_command(${JSON.stringify({ cmd })})`, output, {
      type: 'CommandExecution',
      command: ['/bin/bash', '-lc', cmd],
      cwd: pathToFileURL(this.#opening.cwd).href,
      parsed_cmd: [{ ...parsed, cmd }],
      aggregated_output: output,
      exit_code: 0,
    })
  }

  read(path: string): this {
    return this.run(`cat ${path}`, this.#textOf(path), { type: 'read', name: basename(path), path })
  }

  /** Records the patch that would have made a file of the demo. */
  create(path: string): this {
    const content = this.#textOf(path)
    const patch = `*** Begin Patch\n*** Add File: ${path}\n${content.replace(/^(?=.|\n)/gm, '+')}*** End Patch`
    const changes = { [resolve(this.#opening.cwd, path)]: { type: 'add', content } }
    return this.#call(`apply_patch(${JSON.stringify(patch)})`, '{}', {
      type: 'FileChange',
      changes,
    })
  }

  answer(text: string): this {
    this.#respond({ type: 'message', role: 'assistant', content: [{ type: 'output_text', text }] })
    return this.#record('event_msg', { type: 'task_complete', turn_id: this.#turnId })
  }

  compact(): this {
    this.#startTurn()
    this.#respond()
    const summary = { type: 'compaction', encrypted_content: 'x'.repeat(9000) }
    const history = [...this.#layerItems(), ...this.#said.map(messageOf), summary]
    this.#contextBytes = JSON.stringify(history).length
    this.#cachedBytes = 0
    return this.#record('compacted', { message: '', replacement_history: history })
  }

  /** The next request comes this much later, and finds nothing in the cache. */
  loseCache(minutes: number): this {
    this.#now += minutes * 60_000
    this.#cachedBytes = 0
    return this
  }

  save(codexHome: string): this {
    const stamp = new Date(this.#opening.at).toISOString().slice(0, 19).replaceAll(':', '-')
    const folder = join(codexHome, 'sessions', ...stamp.split(/[-T]/, 3))
    const path = join(folder, `rollout-${stamp}-${this.#id}.jsonl`)
    mkdirSync(dirname(path), { recursive: true })
    writeFileSync(path, this.#lines.join(''))
    utimesSync(path, new Date(this.#now), new Date(this.#now))
    return this
  }

  #layerItems(): object[] {
    const { tools, layers } = this.#opening
    return [{ type: 'additional_tools', role: 'developer', tools }, ...layers.map(messageOf)]
  }

  #startTurn(): void {
    this.#now += 70_000
    this.#turnId = this.#newId()
    const started = { turn_id: this.#turnId, model_context_window: WINDOW_TOKENS }
    this.#record('event_msg', { type: 'task_started', ...started })
  }

  #call(script: string, output: string, done: object): this {
    const call_id = `call_${this.#lines.length}`
    const input = `text(await tools.${script})`
    this.#respond({ type: 'custom_tool_call', call_id, name: 'exec', input })
    this.#completed({ ...done, status: 'completed' })
    const parts = [{ type: 'input_text', text: output }]
    return this.#item({ type: 'custom_tool_call_output', call_id, output: parts })
  }

  #respond(item?: object): void {
    const tokens = (bytes: number): number => Math.round(bytes / BYTES_PER_TOKEN)
    const sentBytes = this.#contextBytes
    const cached = tokens(this.#cachedBytes)
    this.#now += 8000
    const thought = 'x'.repeat(500 + ((this.#lines.length * 379) % 1500))
    this.#item({ type: 'reasoning', summary: [], encrypted_content: thought })
    if (item) this.#item(item)
    const usage = {
      input_tokens: tokens(sentBytes),
      cached_input_tokens: cached - (cached % CACHE_BLOCK_TOKENS),
      output_tokens: tokens(this.#contextBytes - sentBytes),
    }
    this.#record('token_usage_record', { thread_id: this.#id, turn_id: this.#turnId, usage })
    this.#cachedBytes = sentBytes
  }

  #completed(item: object): this {
    return this.#record('event_msg', { type: 'item_completed', turn_id: this.#turnId, item })
  }

  #item(item: object): this {
    this.#contextBytes += JSON.stringify(item).length
    return this.#record('response_item', item)
  }

  #record(type: string, payload: object): this {
    const timestamp = new Date(this.#now).toISOString()
    const record = { timestamp, ordinal: this.#lines.length, type, payload }
    this.#lines.push(`${JSON.stringify(record)}\n`)
    return this
  }

  #textOf(path: string): string {
    return readFileSync(resolve(this.#opening.cwd, path), 'utf8')
  }

  /** A version 7 UUID, which starts with its time. */
  #newId(): string {
    const time = Math.round(this.#now).toString(16).padStart(12, '0')
    return `${time.slice(0, 8)}-${time.slice(8)}-7${randomUUID().slice(15)}`
  }
}

function messageOf([label, text]: Layer): object {
  return {
    type: 'message',
    role: USER_LABEL.test(label) ? 'user' : 'developer',
    content: [{ type: 'input_text', text }],
    internal_chat_message_metadata_passthrough: { content_item_kinds: [label] },
  }
}
