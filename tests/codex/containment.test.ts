import { execFileSync, spawn } from 'node:child_process'
import { once } from 'node:events'
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import {
  cli,
  launcher,
  openApp,
  rowOf,
  scratchUser,
  skill,
  snapshotOf,
  writeScript,
} from '../support/app.ts'
import { plantCanaries } from '../support/canaries.ts'
import { codexBinaries } from '../support/codex.ts'
import { realRequest, startUpstream } from '../support/real-request.ts'

describe.each(Object.entries(codexBinaries))('looking, with %s Codex,', (_version, codex) => {
  test('writes nothing, runs nothing, reads no credential and reaches no server', async () => {
    const tripwire = await startUpstream()
    onTestFinished(tripwire.close)
    const scratch = scratchUser()
    const { ran, forget } = await plantCanaries(scratch, tripwire, codex)
    forget()
    tripwire.seen.length = 0
    // Reading a named pipe blocks, so a measurement that opened one of these would time out.
    const credentials = ['auth.json', '.credentials.json', '.env'].map((name) =>
      join(scratch.codexHome, name),
    )
    execFileSync('mkfifo', credentials)
    const temporary = join(scratch.root, 'tmp')
    mkdirSync(temporary)
    const before = [snapshotOf(scratch.home), snapshotOf(scratch.project)]

    const env = { TMPDIR: temporary, HTTPS_PROXY: tripwire.origin, OPENAI_API_KEY: 'dummy' }
    const { app, read } = openApp(scratch, { codex, env })
    const stack = await read()
    await app.close()

    expect(stack.problem).toBeNull()
    expect(stack.mcp.servers.toSorted()).toEqual([
      'project-plugin',
      'project-server',
      'remote',
      'user-plugin',
      'user-server',
    ])
    expect(ran()).toEqual([])
    expect(tripwire.seen).toEqual([])
    expect([snapshotOf(scratch.home), snapshotOf(scratch.project)]).toEqual(before)
    expect(readdirSync(temporary)).toEqual([])

    // The canaries do sing for a real session.
    credentials.forEach((path) => rmSync(path))
    await realRequest(codex, scratch, { upstream: tripwire })
    expect(ran()).toEqual(
      expect.arrayContaining([
        'auth-command',
        'project-hook',
        'project-mcp',
        'project-plugin',
        'user-hook',
        'user-mcp',
        'user-plugin',
      ]),
    )
  })

  test("leaves an untrusted project's servers and plugins off", async () => {
    const scratch = scratchUser({
      'home/.codex/plugins/cache/shop/p/1/.codex-plugin/plugin.json':
        '{"name":"p","mcpServers":{"s":{"command":"x"}}}',
      'home/.codex/plugins/cache/shop/p/1/skills/hidden/SKILL.md': skill('hidden'),
      'project/.codex/config.toml':
        '[mcp_servers.a]\ncommand = "x"\n[mcp_servers.b]\nurl = "http://127.0.0.1:9"\n[plugins."p@shop"]\nenabled = true',
    })
    const stack = await openApp(scratch, { codex }).read()
    expect(stack.mcp.servers).toEqual([])
    expect(rowOf(stack, 'host_skills.instructions').content.text).not.toContain('hidden')
  })

  test('starts MCP servers only when asked, and then counts them', async () => {
    const scratch = scratchUser({
      'server.cjs': `require('readline').createInterface({ input: process.stdin }).on('line', (line) => {
  const { id, method, params } = JSON.parse(line)
  const result = method === 'initialize'
    ? { protocolVersion: params.protocolVersion, capabilities: { tools: {} }, serverInfo: { name: 'tides', version: '1' } }
    : { tools: [{ name: 'high_water', description: process.env.GREETING, inputSchema: { type: 'object' } }] }
  const answer = /^(initialize|tools.list)$/.test(method) ? { result } : { error: { code: -32601, message: 'no' } }
  if (id !== undefined) console.log(JSON.stringify({ jsonrpc: '2.0', id, ...answer }))
})`,
    })
    scratch.write({
      'home/.codex/config.toml': `[mcp_servers.tides]\ncommand = "${process.execPath}"\nargs = ["${scratch.root}/server.cjs"]\nrequired = true\nenv_vars = ["GREETING"]`,
    })
    const { read } = openApp(scratch, { codex, env: { GREETING: 'hello' } })
    const without = await read()
    const started = await read({}, { startMcp: true })
    expect(started.problem).toBeNull()
    expect([without.mcp, started.mcp]).toEqual([
      { servers: ['tides'], started: false },
      { servers: ['tides'], started: true },
    ])
    expect(started.totals.bytes).toBeGreaterThan(without.totals.bytes)
    expect((await read()).totals.bytes).toBe(without.totals.bytes)
  })
})

test('the shadow home is private, and goes even when the command is killed', async () => {
  const scratch = scratchUser({ 'home/.codex/config.toml': 'model = "a-secret"' })
  const temporary = join(scratch.root, 'tmp')
  mkdirSync(temporary)
  const report = join(scratch.root, 'shadow-path')
  const codex = writeScript(
    scratch,
    'codex',
    `case "$*" in *app-server*) echo "$CODEX_HOME" > ${report}.new; mv ${report}.new ${report}; cat > /dev/null;; *) exec ${codexBinaries.current} "$@";; esac`,
  )
  const env = { ...scratch.env, TMPDIR: temporary, CODEX_LAYERS_OUT: process.env.CODEX_LAYERS_OUT }
  for (const signal of ['SIGINT', 'SIGKILL']) {
    const command = spawn(process.execPath, [launcher, 'stack', '--codex', codex], {
      env,
      cwd: scratch.project,
    })
    await vi.waitUntil(() => existsSync(report), { timeout: 20_000 })
    const shadow = readFileSync(report, 'utf8').trim()
    expect(statSync(join(shadow, '..')).mode & 0o777).toBe(0o700)
    command.kill(signal)
    await once(command, 'exit')
    expect(existsSync(shadow)).toBe(signal === 'SIGKILL')
    rmSync(report)
  }
  expect((await cli(scratch, ['stack'], { env })).code).toBe(0)
  expect(readdirSync(temporary)).toEqual(['node-compile-cache'])
})
