// What the npm scripts of a checkout run: `node build/tasks.js TASK [ARGS]`.
import { existsSync, rmSync, utimesSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { relaunch } from './newer-node.js'
import { nodeIsSupported } from './node-version.js'
import { outFolder, root } from './paths.js'
import { run } from './run.js'
import { isStale, stampPath } from './stale.js'
import { tool } from './tools.js'

const node = (script, ...args) => [process.execPath, join(root, script), ...args]

/** A failing step ends the task with its status. */
async function step([command, ...args], options) {
  const status = await run(command, args, { cwd: root, ...options })
  if (status !== 0) process.exit(status)
}

async function build() {
  const began = new Date()
  rmSync(stampPath(outFolder), { force: true })
  // Stdout is left to the task's own answer, such as the URL from `serve`.
  await step(tool('electron-vite', 'build', '--logLevel', 'warn'), { stdio: ['ignore', 2, 2] })
  writeFileSync(stampPath(outFolder), '')
  utimesSync(stampPath(outFolder), began, began)
}

async function buildIfStale() {
  if (isStale(root, outFolder)) await build()
}

/** `npm install -g` passes its -g on to the clone that it builds, which so gets no dependencies. */
async function prepare() {
  if (!existsSync(join(root, 'node_modules/electron-vite'))) {
    const { _PACOTE_NO_PREPARE_: gitUrl, npm_config_install_links: isCopied } = process.env
    if (gitUrl && isCopied !== 'true') {
      console.error('Add --install-links, or npm would install a link to a clone that it deletes.')
      process.exit(1)
    }
    const options = ['--no-global', '--include=dev', '--ignore-scripts', '--prefer-offline']
    await step([process.execPath, process.env.npm_execpath, 'ci', ...options])
  }
  await buildIfStale()
}

async function start(args) {
  await buildIfStale()
  // npm moves to the package's root, but the user's paths start where they typed the command.
  await step(node('build/launcher.js', ...args), { cwd: process.env.INIT_CWD })
}

async function unit(args) {
  await buildIfStale()
  await step(tool('vitest', 'run', ...args))
}

async function e2e(args) {
  await buildIfStale()
  const { chooseHost } = await import('./e2e-host.js')
  const { host, prefix, reason } = chooseHost()
  if (reason && process.env.CI) {
    console.error(`${reason}, and CI must run the end-to-end tests in Electron.`)
    process.exit(1)
  }
  if (host === 'none') {
    console.error(
      `SKIPPED the end-to-end tests. ${reason}, and no Chromium was found. ` +
        'Install Chromium (Debian: apt install chromium xvfb xauth) or set CHROMIUM_PATH.',
    )
    return
  }
  if (reason) console.error(`${reason}, so the end-to-end tests run in Chromium against serve.`)
  await step([...prefix, ...tool('@playwright/test', 'test', ...args)], {
    env: {
      ...process.env,
      CODEX_LAYERS_E2E_HOST: host,
      CODEX_LAYERS_E2E_OWN_DISPLAYS: prefix.length > 0 ? '1' : '',
    },
  })
}

async function test() {
  await unit([])
  await e2e([])
}

async function withDisplay(script, args) {
  await buildIfStale()
  const { displayPrefix } = await import('./e2e-host.js')
  await step([...(displayPrefix() ?? []), ...node(script, ...args)])
}

async function packageApp(args) {
  await buildIfStale()
  const targets = args.length > 0 ? args : ['--dir']
  const options = ['--config', 'build/electron-builder.js', '--publish', 'never']
  await step(tool('electron-builder', ...options, ...targets))
}

async function install(args) {
  await buildIfStale()
  await step(tool('@playwright/test', 'test', '--config', 'tests/install', ...args))
}

async function check() {
  const commands = [
    tool('prettier', '--check', '--log-level', 'warn', '.'),
    tool('eslint', '--max-warnings', '0', '.'),
    tool('typescript'),
    tool('svelte-check', '--fail-on-warnings'),
    tool('dependency-cruiser', 'main', 'preload', 'renderer'),
    tool('knip'),
  ]
  // All of them run, so that one pass shows every fault.
  for (const [command, ...args] of commands) {
    if ((await run(command, args, { cwd: root })) !== 0) process.exitCode = 1
  }
}

const bench = (args) => withDisplay('tests/bench/index.ts', args)
const endurance = (args) => withDisplay('tests/endurance/index.ts', args)
const screenshot = (args) => withDisplay('tests/e2e/support/screenshot.ts', args)
const differential = (args) => step(node('tests/differential/index.ts', ...args))

async function versions(args) {
  await buildIfStale()
  await step(node('tests/differential/versions.ts', ...args))
}

const tasks = {
  build,
  prepare,
  package: packageApp,
  start,
  test,
  unit,
  e2e,
  install,
  check,
  bench,
  endurance,
  differential,
  versions,
  screenshot,
}
const [name, ...args] = process.argv.slice(2)

// Building works on Node 20, and `start` ends in the launcher, which finds a newer Node itself.
if (nodeIsSupported || ['build', 'prepare', 'start'].includes(name)) await tasks[name](args)
else process.exitCode = await relaunch({ electronWillDo: false })
