/** What every transport carries. The calls themselves are listed in contract.ts. */

export interface ErrorReport {
  readonly code: string
  readonly message: string
}

export type Reply<Value = unknown> =
  | {
      readonly ok: true
      readonly value: Value
      /** For a page, the pieces that `value` still lacks, in order. `reply.piece` gives each. */
      readonly rest?: readonly number[]
    }
  | { readonly ok: false; readonly error: ErrorReport }

/** More of a long list or text, which is one field of a reply's value. */
export interface Piece {
  readonly field: string
  readonly part: string | readonly unknown[]
}

/** Main announces that something changed; the page asks for it again. */
export interface Announcement {
  readonly changed:
    | 'prompt'
    | 'instructions'
    | 'audit'
    | 'hooks'
    | 'sessions'
    | 'setups'
    | 'proxy'
    | 'traffic'
    | 'history'
    | 'settings'
    | 'damage'
    | 'progress'
  /** Only with `progress`: how far a long call has come. `total` is null while it is not known. */
  readonly progress?: {
    readonly call: string
    readonly done: number
    readonly total: number | null
  }
}

/** One window, browser tab or command. It has its own watches and its own running measurement. */
export interface Connection {
  /** Checks `name` and `input` against the contract. Never rejects. */
  call(name: unknown, input: unknown): Promise<Reply>
  close(): void
}

/** A page gets long replies in pieces. Nothing is measured ahead or kept warm for the background. */
export type Caller = 'command' | 'page' | 'background'

export interface App {
  /** Starts the first measurement, so that it runs while the page loads. */
  warmUp(): void
  connect(announce: (announcement: Announcement) => void, caller?: Caller): Connection
  close(): Promise<void>
}

/** What the page needs from its transport: the preload bridge, or a socket to `serve`. */
export interface Bridge {
  call(name: string, input: unknown): Promise<Reply>
  /** Returns the function that ends the subscription. */
  listen(listener: (announcement: Announcement) => void): () => void
}

/** What only a desktop host can do. */
export interface Desktop {
  chooseFolder(): Promise<string | null>
  revealFile(path: string): void
  /** Starts the app, hidden, at login. */
  readonly loginItem?: { isOn(): boolean; set(isOn: boolean): Promise<void> }
}
