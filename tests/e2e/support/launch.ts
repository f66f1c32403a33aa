import { existsSync } from 'node:fs'
import { delimiter, join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { installedElectron } from '../../../build/electron.js'
import { outFolder } from '../../../build/paths.js'
import { codexBinaries } from '../../support/codex.ts'
import { createScratch } from '../../support/scratch.ts'
import { startBrowser, startElectron } from './hosts.ts'

export const defaultHost =
  process.env.CODEX_LAYERS_E2E_HOST ?? (installedElectron() ? 'electron' : 'chromium')

/** Opens the built app on scratch homes. docs/contributing.md lists the options. */
export async function launchApp({
  files = {},
  codex = 'current',
  project = true,
  env = {},
  flags = [],
  demo = false,
  scratch: givenScratch,
  colorScheme = 'light',
  size = { width: 1240, height: 820 },
  host = defaultHost,
} = {}) {
  const scratch = givenScratch ?? createScratch()
  scratch.write(files)
  const baseEnv = { ...scratch.env, ...(codex === 'none' && envWithoutCodex()), ...env }
  const homes = demo ? await createDemo(baseEnv) : { env: baseEnv, project: scratch.project }
  const problems = []

  function removeHomes() {
    homes.remove?.()
    if (!givenScratch) scratch.remove()
  }

  const running = await (host === 'electron' ? startElectron : startBrowser)({
    env: homes.env,
    flags,
    codex: codex === 'none' ? undefined : (codexBinaries[codex] ?? codex),
    project: project ? homes.project : undefined,
    colorScheme,
    size,
    watch: (page) => watchProblems(page, problems),
  }).catch((error) => {
    removeHomes()
    throw error
  })

  let closed
  return {
    page: running.page,
    electron: running.electron,
    exited: running.exited,
    scratch,
    problems,
    download: (action) => running.saveDownload(action, scratch.root),
    close: () => (closed ??= running.close()),
    kill: running.kill,
    removeHomes,
  }
}

async function watchProblems(page, problems) {
  const onError = (error) => problems.push(`Page error: ${error.stack ?? error.message}`)
  const onMessage = (message) => {
    const isViolation = message.type() === 'error' && /Content Security Policy/.test(message.text())
    if (isViolation) problems.push(message.text())
  }
  // Electron's page is already loading when we first see it.
  const [errors, messages] = await Promise.all([page.pageErrors(), page.consoleMessages()])
  page.on('pageerror', onError).on('console', onMessage)
  errors.forEach(onError)
  messages.forEach(onMessage)
}

function envWithoutCodex() {
  const holdsCodex = (folder) =>
    ['codex', 'codex.cmd'].some((name) => existsSync(join(folder, name)))
  const folders = process.env.PATH.split(delimiter).filter((folder) => !holdsCodex(folder))
  return { PATH: folders.join(delimiter) }
}

/** From the build, because Node cannot run the demo's source, which imports from resources/. */
async function createDemo(env) {
  const built = await import(pathToFileURL(join(outFolder, 'main/demo.js')).href)
  return built.createDemo(env)
}
