import { existsSync, mkdirSync, symlinkSync } from 'node:fs'
import { delimiter, join } from 'node:path'
import { expect, test } from 'vitest'
import { nativeBinaryOf, npmPackageOf } from '../../main/codex/npm-package.ts'
import { GLOBAL, openApp, scratchUser, writeScript } from '../support/app.ts'
import { codexBinaries } from '../support/codex.ts'
import { repository } from '../support/scratch.ts'

const developmentBin = join(repository, 'node_modules/.bin')

function userWithCodex() {
  const scratch = scratchUser()
  const bin = join(scratch.root, 'my bin')
  mkdirSync(bin)
  symlinkSync(codexBinaries.previous, join(bin, 'codex'))
  const asked = join(scratch.root, 'asked')
  const shell = writeScript(
    scratch,
    'shell',
    `: > ${asked}; echo "Welcome"; echo "PATH=/none:${bin}"`,
  )
  const status = (env) =>
    openApp(scratch, { codex: null, env: { SHELL: shell, ...env } }).call('codex.read')
  return { scratch, bin, status, wasShellAsked: () => existsSync(asked) }
}

test("the user's Codex comes before the one that npm scripts put on PATH", async () => {
  const { bin, status, wasShellAsked } = userWithCodex()
  expect(await status({ PATH: developmentBin + delimiter + bin })).toMatchObject({
    foundBy: 'path',
    version: '0.154.0',
  })
  expect(wasShellAsked()).toBe(false)
})

test("npm's wrapper leads to the native binary, which needs no Node on PATH", async () => {
  expect(await userWithCodex().status({ PATH: developmentBin })).toMatchObject({
    foundBy: 'development',
    version: '0.177.4',
  })
})

test('the login shell is asked when PATH has none', async () => {
  const { bin, status } = userWithCodex()
  expect(await status({ PATH: '/none' })).toMatchObject({
    foundBy: 'login-shell',
    path: join(bin, 'codex'),
  })
})

test('a path in Settings outranks PATH, and a wrong one is named', async () => {
  const { call } = openApp(scratchUser(), { codex: null, env: { PATH: developmentBin } })
  await call('settings.write', { codexPath: codexBinaries.previous })
  expect(await call('codex.read')).toMatchObject({ foundBy: 'setting', version: '0.154.0' })
  await call('settings.write', { codexPath: '~/nowhere' })
  expect((await call('codex.read')).problem.message).toMatch(/home\/nowhere, is not an executable/)
})

test('a Windows shim leads to the package beside it', () => {
  const scratch = scratchUser({ 'npm/codex.cmd': '@echo off' })
  mkdirSync(join(scratch.root, 'npm/node_modules/@openai'), { recursive: true })
  symlinkSync(
    join(repository, 'node_modules/@openai/codex'),
    join(scratch.root, 'npm/node_modules/@openai/codex'),
  )
  expect(nativeBinaryOf(npmPackageOf(join(scratch.root, 'npm/codex.cmd')))).toBe(
    codexBinaries.current,
  )
})

test('without Codex the app says how to get it, and still edits', async () => {
  const { call, read } = openApp(scratchUser(), { codex: null, env: { PATH: '/none' } })
  expect((await read()).problem).toEqual({
    code: 'codex-missing',
    message: expect.stringContaining('npm install -g @openai/codex'),
  })
  const written = await call('toggle.set', { target: GLOBAL, id: 'apps', value: 'off' })
  expect(written).toMatchObject({
    changeId: 1,
    difference: null,
    diff: expect.stringContaining('+include_apps_instructions = false'),
  })
})
