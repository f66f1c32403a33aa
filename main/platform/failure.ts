/** An expected failure. Its message is for the user, and names the cause and the next step. */
export class Failure extends Error {
  /** Stable, kebab-case; scripts and the window branch on it. */
  readonly code: string

  constructor(code: string, message: string, options?: ErrorOptions) {
    super(message, options)
    this.code = code
  }
}

/** The `ENOENT`-style code of a system error. */
export function errorCode(error: unknown): string | undefined {
  return (error as NodeJS.ErrnoException | undefined)?.code
}

export function errorMessage(error: unknown): string {
  return error instanceof Error ? error.message : String(error)
}
