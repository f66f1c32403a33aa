import { version } from '../../../package.json'
import { Failure } from '../../platform/failure.ts'
import { suggestFolders } from '../../platform/folders.ts'
import { problemOf } from '../../stack/stack.ts'
import type { Handlers } from '../client.ts'
import type { Desktop } from '../protocol.ts'
import type { Services } from '../services.ts'
import type { Settings } from '../types.ts'

const RECENT_PROJECTS = 10

type Calls =
  `settings.${'read' | 'write'}` | `folder.${'suggest' | 'choose'}` | 'codex.read' | 'file.reveal'

export const handlers: Handlers<Calls> = {
  'settings.read': (_input, { services }) => readSettings(services),

  'settings.write': (values, client) => {
    const { services } = client
    const before = readSettings(services)
    const project = values.target?.project
    const recentProjects = project
      ? [...new Set([project, ...before.recentProjects])].slice(0, RECENT_PROJECTS)
      : undefined
    services.settings.set({ ...values, recentProjects })
    if (values.target) services.launchProject = undefined
    client.announceToAll({ changed: 'settings' })
    if (values.codexPath !== undefined) client.announceToAll({ changed: 'prompt' })
    return readSettings(services)
  },

  'codex.read': async (_input, { services, closed }) => {
    try {
      const codex = await services.codex.find()
      const version = await services.codex.version(codex, closed)
      return { found: true, path: codex.path, foundBy: codex.foundBy, version }
    } catch (error) {
      return { found: false, problem: problemOf(error) }
    }
  },

  'folder.suggest': ({ typed }, { services }) => suggestFolders(typed, services.homes.user),

  'folder.choose': (_input, { services }) => desktopOf(services).chooseFolder(),

  'file.reveal': ({ path }, { services }) => {
    desktopOf(services).revealFile(path)
    return null
  },
}

function readSettings({ settings, homes, desktop, openingTarget }: Services): Settings {
  const opened = openingTarget.project === null ? [] : [openingTarget.project]
  return {
    codexPath: settings.get('codexPath') ?? null,
    theme: settings.get('theme') ?? 'system',
    target: openingTarget,
    recentProjects: [...new Set([...opened, ...(settings.get('recentProjects') ?? [])])],
    homes,
    isDesktop: desktop !== undefined,
    appVersion: version,
  }
}

function desktopOf({ desktop }: Services): Desktop {
  if (desktop) return desktop
  throw new Failure('not-a-desktop', 'Only the desktop window can do this.')
}
