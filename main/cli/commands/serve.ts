import { join } from 'node:path'
import { createApp } from '../../api/app.ts'
import { markAsServing } from '../../installation/serving.ts'
import { findHomes } from '../../platform/homes.ts'
import type { WebServer } from '../../web/server.ts'
import { withLaunch, type Launch, type LaunchOptions } from '../launch.ts'

interface ServeOptions extends LaunchOptions {
  readonly port?: number
  readonly json?: boolean
}

export function serve({ port = 0, json, ...options }: ServeOptions, dir?: string): Promise<void> {
  return withLaunch(options, dir, (launch) =>
    serveUntilStopped(launch, port, ({ url }) => console.log(json ? JSON.stringify({ url }) : url)),
  )
}

export async function serveUntilStopped(
  { stopped, ...appOptions }: Launch,
  port: number,
  onListening: (server: WebServer) => void,
): Promise<void> {
  const app = createApp(appOptions)
  const marking = markAsServing(findHomes(appOptions.env))
  try {
    app.warmUp()
    // Loaded only now, while the first measurement is already under way.
    const { startServer } = await import('../../web/server.ts')
    const server = await startServer({
      app,
      port,
      pageFolder: join(import.meta.dirname, '../renderer'),
    })
    await marking
    onListening(server)
    await stopped
    await server.close()
  } finally {
    await app.close()
    const unmark = await marking
    await unmark()
  }
}
