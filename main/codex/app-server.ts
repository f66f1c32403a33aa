import { createInterface } from 'node:readline'
import * as z from 'zod/mini'
import { Failure } from '../platform/failure.ts'
import { Child, garbled, parseAnswer, type Launch } from './process.ts'

const Message = z.object({
  id: z.optional(z.union([z.number(), z.string()])),
  method: z.optional(z.string()),
  params: z.optional(z.unknown()),
  result: z.optional(z.unknown()),
  error: z.optional(z.object({ message: z.string() })),
})

/** A client for `codex app-server`: one JSON message a line, on stdio. */
export class AppServer {
  /** Rejects when the process ends or prints rubbish. */
  readonly broken: Promise<never>
  readonly #child: Child
  readonly #waiting = new Map<number | string, PromiseWithResolvers<unknown>>()
  readonly #listeners = new Map<string, (params: unknown) => void>()

  constructor(launch: Launch) {
    const broken = Promise.withResolvers<never>()
    this.broken = broken.promise
    this.broken.catch(() => undefined)
    this.#child = new Child({ ...launch, args: [...launch.args, 'app-server'] })
    this.#child.ended.then(() => broken.reject(this.#child.crash()), broken.reject)
    createInterface({ input: this.#child.process.stdout }).on('line', (line) => {
      try {
        if (line.trim()) this.#receive(parseAnswer(line, Message, 'its app-server protocol'))
      } catch (error) {
        broken.reject(error)
      }
    })
  }

  async initialize(): Promise<void> {
    const clientInfo = { name: 'codex_prompt_layers', version: '1' }
    const capabilities = { experimentalApi: true }
    await this.request('initialize', { clientInfo, capabilities }, z.unknown())
    this.#send({ method: 'initialized' })
  }

  /** An error from Codex is a Failure with the code `codex-error` and Codex's own message. */
  async request<Result>(
    method: string,
    params: object,
    shape: z.ZodMiniType<Result>,
  ): Promise<Result> {
    const answer = Promise.withResolvers<unknown>()
    const id = this.#waiting.size + 1
    this.#waiting.set(id, answer)
    this.#send({ id, method, params })
    const result = shape.safeParse(await Promise.race([answer.promise, this.broken]))
    if (result.success) return result.data
    throw garbled(`an unexpected result for ${method}`)
  }

  on(method: string, listener: (params: unknown) => void): void {
    this.#listeners.set(method, listener)
  }

  kill(): Promise<void> {
    return this.#child.kill()
  }

  #send(message: object): void {
    this.#child.process.stdin.write(`${JSON.stringify(message)}\n`)
  }

  #receive({ id, method, params, result, error }: z.infer<typeof Message>): void {
    if (method !== undefined) this.#listeners.get(method)?.(params)
    else if (error) this.#waiting.get(id ?? 0)?.reject(new Failure('codex-error', error.message))
    else this.#waiting.get(id ?? 0)?.resolve(result)
  }
}
