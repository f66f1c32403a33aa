import { chmodSync, cpSync, mkdirSync, readdirSync, readFileSync, symlinkSync } from 'node:fs'
import { spawnSync } from 'node:child_process'
import { join } from 'node:path'
import { afterEach, beforeEach, describe, expect, onTestFinished, test } from 'vitest'
import { installedElectron } from '../../build/electron.js'
import { outFolder, root } from '../../build/paths.js'
import { startCommand } from '../support/command.ts'
import { createScratch } from '../support/scratch.ts'

const PAGE_URL = /^http:\/\/127\.0\.0\.1:\d+\/[\w-]+\/$/

let scratch
beforeEach(() => void (scratch = createScratch({ 'tmp/.keep': '' })))
afterEach(() => scratch.remove())

function start(args, env = {}, nodeArgs = []) {
  const command = startCommand(args, { env: { ...scratch.env, ...env }, nodeArgs })
  onTestFinished(() => command.stop())
  return command
}

function writeProgram(name, body) {
  scratch.write({ [name]: `#!/bin/sh\n${body}\n` })
  chmodSync(join(scratch.root, name), 0o755)
  return join(scratch.root, name)
}

describe.runIf(process.platform === 'linux')('where no window can be had', () => {
  async function expectBrowserInstead(env, reason) {
    const command = start([], env)
    const url = await command.firstLine()
    expect(url).toMatch(PAGE_URL)
    expect(await (await fetch(url)).text()).toContain('<title>Codex Prompt Layers</title>')
    const { status, stderr } = await command.stop()
    expect(status).toBe(0)
    expect(stderr.trimEnd().split('\n')).toEqual([expect.stringMatching(reason)])
  }

  // No X server has this number, and BROWSER keeps a real browser from opening.
  const deadDisplay = { DISPLAY: ':59000', BROWSER: 'true' }

  test('no display is one line, then the app', () => expectBrowserInstead({}, /no display/))

  test('so is a missing Electron', () =>
    expectBrowserInstead(
      { ...deadDisplay, ELECTRON_OVERRIDE_DIST_PATH: scratch.root },
      /holds no Electron/,
    ))

  test.runIf(installedElectron())('and an Electron that dies at start', () =>
    expectBrowserInstead(
      {
        DISPLAY: `unix${deadDisplay.DISPLAY}`,
        BROWSER: 'true',
        ELECTRON_OVERRIDE_DIST_PATH: join(installedElectron(), '..'),
      },
      /could not start \(.*display/i,
    ),
  )

  test("the browser's command line leads to the app without holding its token", async () => {
    const BROWSER = writeProgram('browser', 'printf %s "$1" > "$0.part"; mv "$0.part" "$0.url"')
    const url = await start([], { BROWSER }).firstLine()
    const given = () => readFileSync(`${BROWSER}.url`, 'utf8')
    await expect.poll(given, { timeout: 30_000 }).toMatch(PAGE_URL)
    expect(given()).not.toBe(url)
    expect((await fetch(given())).url).toBe(url)
  })

  test.each(['SIGINT', 'SIGTERM', 'SIGHUP'])('%s removes the demo', async (signal) => {
    const TMPDIR = join(scratch.root, 'tmp')
    const command = start(['--demo'], { TMPDIR, NODE_DISABLE_COMPILE_CACHE: '1' })
    await command.firstLine()
    expect(readdirSync(TMPDIR).length).toBeGreaterThan(1)
    await command.stop(signal)
    expect(readdirSync(TMPDIR)).toEqual(['.keep'])
  })
})

test('serve --json prints the URL as one line of JSON', async () => {
  const line = await start(['serve', '--json']).firstLine()
  expect(JSON.parse(line)).toEqual({ url: expect.stringMatching(PAGE_URL) })
})

describe.runIf(process.platform === 'linux')('on an old Node', () => {
  // Only the first process is told that it is old; the one that it starts is not.
  const asNode = (version) => [
    '--import',
    `data:text/javascript,Object.defineProperty(process.versions,'node',{value:'${version}'})`,
  ]
  const withoutRuntimes = () => ({
    PATH: join(scratch.root, 'bin'),
    ELECTRON_OVERRIDE_DIST_PATH: scratch.root,
  })

  test.each(['20.20.2', '22.14.0', '23.7.0'])(
    '%s with no way out ends with one line',
    async (version) => {
      const { status, stderr } = await start(['--help'], withoutRuntimes(), asNode(version)).ended
      expect(status).toBe(2)
      expect(stderr).toMatch(
        new RegExp(`^Node ${version} is older than .*install a newer Node.*\n$`),
      )
    },
  )

  test('22.15 is new enough', async () => {
    const { ended } = start(['--help'], withoutRuntimes(), asNode('22.15.0'))
    expect(await ended).toEqual({ status: 0, stderr: '' })
  })

  test.runIf(installedElectron())("it goes on under Electron's Node", async () => {
    const env = { ELECTRON_OVERRIDE_DIST_PATH: join(installedElectron(), '..') }
    const command = start(['serve'], env, asNode('20.20.2'))
    expect((await fetch(await command.firstLine())).status).toBe(200)
    expect(await command.stop()).toEqual({
      status: 0,
      stderr: expect.stringMatching(/^Node 20.20.2 .*under Electron's Node.\n$/),
    })
  })

  test("or under conda-forge's from an earlier run, and passes the exit status on", async () => {
    const prefix = 'home/.cache/codex-prompt-layers/node-24'
    scratch.write({ [`${prefix}/.complete`]: '' })
    mkdirSync(join(scratch.root, prefix, 'bin'))
    symlinkSync(process.execPath, join(scratch.root, prefix, 'bin/node'))
    const { status, stderr } = await start(['--no-such'], withoutRuntimes(), asNode('20.20.2'))
      .ended
    expect(stderr).toMatch(/under conda-forge's Node 24[^]*--no-such/)
    expect(status).toBe(2)
  })
})

test('the published files are all that the command needs', () => {
  const installed = join(scratch.root, 'installed')
  const { files } = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8'))
  for (const name of ['package.json', ...files.filter((name) => !name.startsWith('!'))]) {
    cpSync(name === 'out' ? outFolder : join(root, name), join(installed, name), {
      recursive: true,
    })
  }
  const run = (...nodeArgs) =>
    spawnSync(process.execPath, [...nodeArgs, join(installed, 'build/launcher.js'), '--help'], {
      env: scratch.env,
      encoding: 'utf8',
    })
  expect(run('--import', join(installed, 'build/newer-node.js'))).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('serve'),
  })
})
