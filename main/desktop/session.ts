import { app, protocol, session } from 'electron'
import { readPageFile } from '../web/page.ts'

// A scheme of our own, because a file: page may read any file.
const SCHEME = 'app'
export const PAGE_ORIGIN = `${SCHEME}://codex-layers`
export const PAGE_URL = `${PAGE_ORIGIN}/`

// Chromium's network error codes.
const FAILED = -2
const NOT_FOUND = -6

/** Must run before Electron is ready. */
export function confineChromium(): void {
  protocol.registerSchemesAsPrivileged([
    { scheme: SCHEME, privileges: { standard: true, secure: true, codeCache: true } },
  ])
  // Chromium can reach no host, by name or by address. Node's sockets are not affected.
  app.commandLine.appendSwitch('host-resolver-rules', 'MAP * ~NOTFOUND')
  app.commandLine.appendSwitch('no-proxy-server')
  // So its network service has no work, and on Linux no sandbox either: a process would cost 15 MiB.
  if (process.platform === 'linux') enableFeature('NetworkServiceInProcess2')
}

function enableFeature(name: string): void {
  const given = app.commandLine.getSwitchValue('enable-features')
  app.commandLine.appendSwitch('enable-features', given ? `${given},${name}` : name)
}

/** Gives the window's session the page's files, and nothing else. */
export function servePage(folder: string): void {
  const { defaultSession } = session
  // With a language set, Chromium downloads its dictionary even while spell checking is off.
  defaultSession.setSpellCheckerLanguages([])
  defaultSession.setSpellCheckerEnabled(false)

  const allowed = (permission: string) => permission === 'clipboard-sanitized-write'
  defaultSession.setPermissionCheckHandler((_contents, permission) => allowed(permission))
  defaultSession.setPermissionRequestHandler((_contents, permission, decide) =>
    decide(allowed(permission)),
  )

  // Not its successor protocol.handle, whose Response loads all of fetch: 50 ms of every launch.
  protocol.registerBufferProtocol(SCHEME, ({ url }, respond) => {
    readPageFile(folder, new URL(url).pathname.slice(1)).then(
      (file) => respond(file ? { data: file.body, headers: file.headers } : { error: NOT_FOUND }),
      () => respond({ error: FAILED }),
    )
  })
}
