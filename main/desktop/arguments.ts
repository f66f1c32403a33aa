import { parseArgs } from 'node:util'

export interface Arguments {
  readonly codexPath?: string
  readonly project?: string
  /** No window, and the proxy on: a start at login. */
  readonly isHidden: boolean
  readonly isDemo: boolean
}

export function readArguments(): Arguments {
  // Not strict, since Chromium's own switches are among them.
  const { values } = parseArgs({ args: process.argv.slice(1), strict: false })
  const text = (value: unknown) => (typeof value === 'string' ? value : undefined)
  return {
    codexPath: text(values.codex),
    project: text(values.project),
    isHidden: values.hidden === true,
    isDemo: values.demo === true,
  }
}
