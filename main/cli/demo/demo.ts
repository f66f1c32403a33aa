import { mkdirSync, mkdtempSync, realpathSync, utimesSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import { createApp } from '../../api/app.ts'
import { freePort } from '../../platform/free-port.ts'
import type { Environment } from '../../platform/homes.ts'
import { removeTreeSync } from '../../platform/remove.ts'
import { formatScalar } from '../../platform/toml.ts'
import { writeDemoSessions } from './stories.ts'

const DEMO_FOLDER = '../../../resources/demo/'
// Older than the demo's sessions, which are held against these files.
const FILE_AGE_MS = 50 * 86_400_000

// Stored under other names, so that no Codex or git takes the demo's files for this repository's.
const files = import.meta.glob<string>('../../../resources/demo/**/*.demo', {
  query: '?raw',
  import: 'default',
  eager: true,
})

export interface Demo {
  readonly env: Environment
  readonly project: string
  remove(): void
}

/** A throwaway user with a Codex home, projects, sessions, setups and a little history. */
export async function createDemo(realEnv: Environment): Promise<Demo> {
  const root = realpathSync.native(mkdtempSync(join(tmpdir(), 'demo-')))
  const home = join(root, 'home')
  const project = join(root, 'home', 'tidepool')
  const written = new Date(Date.now() - FILE_AGE_MS)
  for (const [name, text] of Object.entries(files)) {
    const path = join(
      home,
      name.slice(DEMO_FOLDER.length, -'.demo'.length).replace(/(^|\/)dot-/g, '$1.'),
    )
    mkdirSync(dirname(path), { recursive: true })
    writeFileSync(
      path,
      text.replaceAll('"$PROJECT"', () => formatScalar(project)),
    )
    utimesSync(path, written, written)
  }
  writeDemoSessions(home, project)
  const env = {
    ...realEnv,
    HOME: home,
    USERPROFILE: home,
    CODEX_HOME: join(home, '.codex'),
    OPENCODEX_HOME: join(home, '.opencodex'),
    XDG_CONFIG_HOME: join(home, '.config'),
    XDG_CACHE_HOME: join(home, '.cache'),
    CODEX_LAYERS_HOME: join(root, 'data'),
  }
  await makeHistory(env, join(root, 'no-codex'))
  return { env, project, remove: () => removeTreeSync(root) }
}

/** With no Codex to wait for, these real changes take milliseconds. */
async function makeHistory(env: Environment, missingCodex: string): Promise<void> {
  const app = createApp({ env, codexPath: missingCodex })
  const connection = app.connect(() => undefined)
  const target = { project: null, model: null, profile: null }
  await connection.call('toggle.set', { target, id: 'apps', value: 'off' })
  await connection.call('toggle.set', { target, id: 'skills', value: 'off' })
  await connection.call('history.undo', {})
  await connection.call('toggle.set', { target, id: 'features.sleep_tool', value: 'off' })
  for (const name of ['Lean', 'Review']) {
    const text = files[`${DEMO_FOLDER}setups/${name}.setup.json.demo`]
    await connection.call('setup.import', { name, text })
  }
  // A demo must not take the port from the user's own proxy.
  await connection.call('proxy.configure', { port: await freePort() })
  await app.close()
}
