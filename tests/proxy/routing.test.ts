import { execFileSync, spawn } from 'node:child_process'
import { once } from 'node:events'
import { readFileSync, symlinkSync } from 'node:fs'
import { createServer } from 'node:http'
import { join } from 'node:path'
import { createInterface } from 'node:readline'
import { describe, expect, onTestFinished, test } from 'vitest'
import { autostartEntry } from '../../main/platform/autostart.ts'
import { freePort } from '../../main/platform/free-port.ts'
import { openApp, scratchUser } from '../support/app.ts'
import { turn } from './requests.ts'
import { CONFIG, PATIENTLY, proxyUser } from './user.ts'
import { listen, recorder, send } from './wire.ts'

const ENTRY = 'home/.config/autostart/codex-prompt-layers.desktop'

/** A user with a base URL of their own, which answers "ok". */
async function withOwnUrl() {
  const { seen, handle } = recorder()
  const own = `http://127.0.0.1:${await listen(createServer(handle))}/own`
  const original = `# Mine.\r\nopenai_base_url = '${own}' # Keep.\r\nmodel = "m1"\r\n`
  const user = await proxyUser(original)
  const answer = () =>
    send(user.port, turn('a')).then(
      ({ text }) => text,
      () => 'nobody',
    )
  return { ...user, own, original, seen, answer }
}

describe('connecting', () => {
  test('waits for the proxy, writes one key, and is taken back to the byte', async () => {
    const { call, config, original, own, url, answer, seen } = await withOwnUrl()
    await expect(call('proxy.connect')).rejects.toMatchObject({ code: 'proxy-off' })
    await call('proxy.start')
    await call('proxy.connect', { dryRun: true })
    expect(config()).toBe(original)
    await call('proxy.connect')
    const { proxy } = await call('proxy.connect')
    expect(config().replaceAll('"', "'")).toBe(original.replace(own, url).replaceAll('"', "'"))
    expect(proxy).toMatchObject({ isConnected: true, upstream: own })
    expect([await answer(), seen[0].url]).toEqual(['ok', '/own/responses'])
    expect((await call('proxy.disconnect')).proxy.liveConversations).toBe(1)
    expect(config()).toBe(original)
  })

  test('is taken back after another tool stripped the comments', async () => {
    const { call, config, scratch, own, url } = await withOwnUrl()
    await call('proxy.start')
    await call('proxy.connect')
    scratch.write({ [CONFIG]: `model = "m2"\nopenai_base_url = "${url}"\n` })
    await call('proxy.stop')
    expect(config()).toBe(`model = "m2"\nopenai_base_url = '${own}'\n`)
  })

  test('never takes a URL of ours for the original, and leaves a later one of the user alone', async () => {
    const { call, config, scratch, url } = await proxyUser('')
    await call('proxy.start')
    scratch.write({ [CONFIG]: `openai_base_url = "${url}"\nmodel = "m1"\n` })
    expect((await call('proxy.connect')).proxy.upstream).toBeNull()
    await call('proxy.disconnect')
    expect(config()).toBe('model = "m1"\n')
    await call('proxy.connect')
    scratch.write({ [CONFIG]: 'openai_base_url = "http://127.0.0.1:9/later"\n' })
    await call('proxy.stop')
    expect(config()).toContain('/later')
  })

  test('is refused for another provider, and by way of undo while the proxy is off', async () => {
    const { call, cli, config, scratch, original } = await withOwnUrl()
    await call('proxy.start')
    scratch.write({ [CONFIG]: 'model_provider = "other"\n' })
    await expect(call('proxy.connect')).rejects.toMatchObject({ code: 'not-routed' })
    scratch.write({ [CONFIG]: original })
    await call('proxy.connect')
    await call('proxy.stop')
    expect(await cli(['undo'])).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('not running'),
    })
    expect(config()).toBe(original)
  })

  test('does not come back at the next start once the user has taken it back by hand', async () => {
    const { call, config, original, scratch, quitAndReopen } = await withOwnUrl()
    await call('proxy.start')
    await call('proxy.connect')
    scratch.write({ [CONFIG]: original })
    await quitAndReopen()
    expect((await call('proxy.resume')).state.kind).toBe('running')
    expect(config()).toBe(original)
  })

  test('--upstream comes back with a resume, and is forgotten by a plain start', async () => {
    const { call, own, quitAndReopen } = await withOwnUrl()
    const upstream = `${own}/fixed`
    await call('proxy.start', { upstream })
    await call('proxy.connect')
    await quitAndReopen()
    expect(await call('proxy.resume')).toMatchObject({ isConnected: true, upstream })
    await call('proxy.stop')
    expect((await call('proxy.start')).upstream).toBe(own)
  })
})

describe('the Codex home', () => {
  test('of another launch is not served, since its base URL and its way back are not known', async () => {
    const { call, scratch } = await withOwnUrl()
    scratch.write({ 'work/config.toml': '' })
    const other = openApp(scratch, { env: { CODEX_HOME: join(scratch.root, 'work') } })
    await call('proxy.start')
    expect((await other.call('proxy.read')).state.kind).toBe('off')
    await expect(other.call('proxy.connect')).rejects.toMatchObject({ code: 'proxy-off' })
  })

  test('is the same one by way of a link', async () => {
    const { call, config, original, scratch } = await withOwnUrl()
    const HOME = join(scratch.root, 'linked')
    symlinkSync(scratch.home, HOME, 'junction')
    const other = openApp(scratch, { env: { HOME, USERPROFILE: HOME, CODEX_HOME: undefined } })
    await call('proxy.start')
    await call('proxy.connect')
    expect((await other.call('proxy.disconnect')).proxy.state.kind).toBe('elsewhere')
    expect(config()).toBe(original)
  })
})

describe('a port that is taken', () => {
  test("by the user's own server, though the proxy once had it, stays their base URL", async () => {
    const { call, config, scratch } = await proxyUser('')
    const port = await freePort()
    await call('proxy.start', { port })
    await call('proxy.stop')
    const own = `openai_base_url = "http://localhost:${port}/v1"\n`
    scratch.write({ [CONFIG]: own })
    await listen(createServer(recorder().handle), port)
    await call('proxy.resume')
    expect(config()).toBe(own)
  })

  test('is an error, is not connected to, and gives a stranded Codex its URL back', async () => {
    const { call, cli, config, original, port, scratch } = await withOwnUrl()
    await call('proxy.start')
    await call('proxy.connect')
    const connected = config()
    await call('proxy.stop')
    await listen(
      createServer((_request, response) => response.end('{"pid":1}')),
      port,
    )
    await expect(call('proxy.connect')).rejects.toMatchObject({ code: 'proxy-off' })
    scratch.write({ [CONFIG]: connected })
    expect(await cli(['proxy'])).toMatchObject({
      code: 2,
      stdout: '',
      stderr: expect.stringContaining(`Port ${port} is taken`),
    })
    expect(config()).toBe(original)
  })

  test('by a proxy of ours stays connected', async () => {
    const { call, config, scratch, url } = await withOwnUrl()
    await call('proxy.start')
    await call('proxy.connect')
    await expect(openApp(scratch).call('proxy.start')).rejects.toMatchObject({
      code: 'already-running',
    })
    expect(config()).toContain(url)
  })

  test('an upstream that is the proxy itself, or no URL, is refused', async () => {
    const { call } = await proxyUser('')
    const port = await freePort()
    for (const upstream of [
      `http://localhost:${port}/v1`,
      'ftp://localhost',
      'http://a:b@localhost',
    ])
      await expect(call('proxy.start', { port, upstream })).rejects.toMatchObject({
        code: 'bad-upstream',
      })
  })
})

describe.skipIf(process.platform === 'win32')('after a kill', () => {
  test('start, kill, start, stop', async () => {
    const { start, cli, config, original, url, answer, pid } = await withOwnUrl()
    const first = await start()
    expect(first.url).toBe(url)
    expect((await cli(['proxy', 'connect'])).code).toBe(0)
    await first.stop('SIGKILL')
    await expect.poll(answer, PATIENTLY).toBe('ok')
    const standIn = await pid()

    const second = await start()
    expect(await pid()).not.toBe(standIn)
    expect([await answer(), config()]).toEqual(['ok', expect.stringContaining(url)])
    expect(await second.stop()).toEqual({ status: 0, stderr: '' })
    expect([await answer(), config()]).toEqual(['nobody', original])
  })

  test('the stand-in keeps --upstream, and a second kill restores the config', async () => {
    const { start, call, config, original, own, answer, seen, pid } = await withOwnUrl()
    const first = await start(['--upstream', `${own}/fixed`])
    await call('proxy.connect')
    await first.stop('SIGKILL')
    await expect.poll(answer, PATIENTLY).toBe('ok')
    expect(seen.at(-1).url).toBe('/own/fixed/responses')
    process.kill(await pid(), 'SIGKILL')
    await expect.poll(config, PATIENTLY).toBe(original)
  })

  test('a proxy that cannot come back restores the config', async () => {
    const { start, call, config, original, scratch } = await withOwnUrl()
    const first = await start()
    await call('proxy.connect')
    scratch.write({ 'home/.opencodex/config.json': '{' })
    await first.stop('SIGKILL')
    await expect.poll(config, PATIENTLY).toBe(original)
  })

  test('or a stop, a config that does not parse is served until it is mended', async () => {
    const { start, call, config, original, scratch, answer, pid } = await withOwnUrl()
    const first = await start()
    await call('proxy.connect')
    const connected = config()
    scratch.write({ [CONFIG]: `${connected}[broken` })
    expect((await first.stop()).stderr).toContain('Could not disconnect')
    await expect.poll(() => answer().then(pid), PATIENTLY).toBeDefined()
    expect(await answer()).toBe('ok')
    scratch.write({ [CONFIG]: connected })
    process.kill(await pid(), 'SIGTERM')
    await expect.poll(config, PATIENTLY).toBe(original)
  })
})

/** The arguments of an entry's Exec line, by the Desktop Entry rules. */
function execOf(path) {
  const line = /^Exec=(.*)$/m.exec(readFileSync(path, 'utf8'))[1]
  const value = line.replace(/\\(.)/g, (_all, next) => (next === 'n' ? '\n' : next))
  return [...value.matchAll(/"((?:\\.|[^"\\])*)"|[^ ]+/g)].map(([bare, quoted]) =>
    (quoted?.replace(/\\(.)/g, '$1') ?? bare).replace(/%(.)/g, (_all, code) =>
      code === '%' ? '%' : '',
    ),
  )
}

describe.runIf(process.platform === 'linux')('start at login', () => {
  test("the entry's own command starts the proxy and connects again", async () => {
    const { scratch, start, cli, config, original, url, answer } = await withOwnUrl()
    const env = {}
    for (const name of ['CODEX_HOME', 'CODEX_LAYERS_HOME']) {
      env[name] = join(scratch.root, `my 100% "${name}"`)
      symlinkSync(scratch.env[name], env[name])
    }
    const first = await start([], env)
    expect((await cli(['proxy', 'connect'], { env })).stdout).toContain('now starts at login')
    await first.stop()
    expect(config()).toBe(original)

    const [command, ...args] = execOf(join(scratch.root, ENTRY))
    const atLogin = spawn(command, args, { env: { HOME: scratch.home, PATH: '/usr/bin:/bin' } })
    onTestFinished(() => atLogin.kill())
    expect(await once(createInterface(atLogin.stdout), 'line')).toEqual([url])
    expect([await answer(), config()]).toEqual(['ok', expect.stringContaining(url)])
    atLogin.kill()
    await once(atLogin, 'exit')
    expect(config()).toBe(original)
  })

  test('any argument survives, and the entry can be removed', async () => {
    const { env, home, root } = scratchUser()
    const odd = ['a b', '$HOME `x` \\ "q"', "it's 50%u", 'two\nlines']
    const item = autostartEntry({ command: ['printf', '%s|', ...odd], env: {} }, env, {
      user: home,
    })
    await item.set(true)
    const [command, ...args] = execOf(join(root, ENTRY))
    expect([item.isOn(), execFileSync(command, args).toString()]).toEqual([
      true,
      `${odd.join('|')}|`,
    ])
    await item.set(false)
    expect(item.isOn()).toBe(false)
  })
})
