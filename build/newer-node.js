import { spawnSync } from 'node:child_process'
import { existsSync, rmSync, writeFileSync } from 'node:fs'
import { homedir } from 'node:os'
import { delimiter, dirname, join } from 'node:path'
import { installedElectron, obtainElectron } from './electron.js'
import { oldestNode } from './node-version.js'
import { run } from './run.js'

const CONDA_TIMEOUT_MS = 300_000

/**
 * Runs this command again under a supported Node, and resolves to its exit status. Electron's Node
 * will do for the product, but not for tools that start `node` themselves.
 */
export async function relaunch({ electronWillDo }) {
  const tooOld = `Node ${process.versions.node} is older than the ${oldestNode} that Codex Prompt Layers needs`
  const runtime = electronWillDo
    ? (electronNode(installedElectron()) ?? condaNode() ?? electronNode(obtainElectron().path))
    : condaNode()
  if (!runtime) {
    console.error(`${tooOld}: install a newer Node, or put micromamba or conda on PATH.`)
    return 2
  }
  console.error(`${tooOld}; going on under ${runtime.name}.`)
  return run(runtime.path, process.argv.slice(1), { env: { ...process.env, ...runtime.env } })
}

function electronNode(path) {
  return path && { name: "Electron's Node", path, env: { ELECTRON_RUN_AS_NODE: '1' } }
}

function condaNode() {
  const cache = process.env.XDG_CACHE_HOME || join(homedir(), '.cache')
  const prefix = join(cache, 'codex-prompt-layers', 'node-24')
  // Written last, so that an interrupted installation is made again.
  const complete = join(prefix, '.complete')
  if (!existsSync(complete)) {
    if (!['micromamba', 'conda'].some((tool) => installNode(tool, prefix))) return undefined
    writeFileSync(complete, '')
  }
  const path = join(prefix, process.platform === 'win32' ? 'node.exe' : 'bin/node')
  const PATH = dirname(path) + delimiter + process.env.PATH
  return { name: "conda-forge's Node 24", path, env: { PATH } }
}

function installNode(tool, prefix) {
  rmSync(prefix, { recursive: true, force: true })
  const source = ['--override-channels', '--channel', 'conda-forge', 'nodejs=24']
  const { status } = spawnSync(
    tool,
    ['create', '--yes', '--quiet', '--prefix', prefix, ...source],
    {
      stdio: ['ignore', 'ignore', 'inherit'],
      timeout: CONDA_TIMEOUT_MS,
    },
  )
  return status === 0
}
