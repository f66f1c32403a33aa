import { execFile } from 'node:child_process'
import { existsSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { launcher, writeScript } from '../support/app.ts'
import { codexBinaries } from '../support/codex.ts'
import { authJson, offlineCodex } from '../support/conversation.ts'
import { startMockUpstream } from '../support/upstream.ts'
import { turn } from './requests.ts'
import { PATIENTLY, proxyUser } from './user.ts'
import { send } from './wire.ts'

async function mock(options) {
  const upstream = await startMockUpstream(options)
  onTestFinished(upstream.close)
  return upstream
}

function run(scratch, args, env) {
  const { CODEX_LAYERS_OUT } = process.env
  const options = { cwd: scratch.project, env: { ...scratch.env, CODEX_LAYERS_OUT, ...env } }
  return new Promise((resolve) => {
    const done = (error, stdout) => resolve({ code: error?.code ?? 0, stdout })
    const child = execFile(process.execPath, [launcher, 'run', ...args], options, done)
    child.stdin.end()
    onTestFinished(() => child.kill())
  })
}

test.each(Object.keys(codexBinaries))(
  'routes one launch of the %s Codex, and touches no config',
  async (version) => {
    const [direct, routed] = [await mock(), await mock({ answer: () => ({ text: 'Routed.' }) })]
    const { scratch } = await proxyUser(`openai_base_url = "${direct.url}"\n`, {
      'home/.codex/auth.json': authJson('api-key'),
    })
    const before = statSync(scratch.configPath).mtimeMs
    const { args, env } = offlineCodex(direct)
    const own = ['--codex', codexBinaries[version], '--upstream', routed.url]
    // Settings after a subcommand must not displace ours.
    const result = await run(scratch, [...own, '--', 'exec', ...args, 'hello'], env)
    expect(result).toEqual({ code: 0, stdout: 'Routed.\n' })
    expect(statSync(scratch.configPath).mtimeMs).toBe(before)
  },
)

test('forwards to the base URL of a profile, and refuses one given as a setting', async () => {
  const [usual, own] = [await mock(), await mock({ answer: () => ({ text: 'Own.' }) })]
  const { scratch } = await proxyUser(`openai_base_url = "${usual.url}"\n`, {
    'home/.codex/auth.json': authJson('api-key'),
    'home/.codex/work.config.toml': `openai_base_url = "${own.url}"\n`,
  })
  const { args, env } = offlineCodex(usual)
  const exec = (...more) =>
    run(scratch, ['--codex', codexBinaries.current, '--', 'exec', ...more, ...args, 'hello'], env)
  expect(await exec('-p', 'work')).toEqual({ code: 0, stdout: 'Own.\n' })
  expect((await exec('-c', `openai_base_url="${own.url}"`)).code).toBe(2)
  expect(usual.requests).toEqual([])
})

test('takes the place of a shared proxy that stops, and ends with the status of Codex', async () => {
  const upstream = await mock()
  const { scratch, call, port, url } = await proxyUser(`openai_base_url = "${upstream.url}"\n`)
  const codex = writeScript(
    scratch,
    'codex',
    `[ "$1" = --version ] && echo codex-cli 1.0.0 && exit
echo "$@"; touch started; until [ -e finish ]; do sleep 0.1; done; exit 7`,
  )
  await call('proxy.start')
  const result = run(scratch, ['--codex', codex, '--', 'resume', '--last'])
  await expect.poll(() => existsSync(join(scratch.project, 'started')), PATIENTLY).toBe(true)
  await call('proxy.stop')
  await expect.poll(async () => (await send(port, turn('a'))).status, PATIENTLY).toBe(200)
  scratch.write({ 'project/finish': '' })
  expect(await result).toEqual({ code: 7, stdout: `-c openai_base_url="${url}" resume --last\n` })
})
