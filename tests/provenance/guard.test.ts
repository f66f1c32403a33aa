import { execFileSync } from 'node:child_process'
import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { GUARD_PRESET } from '../../main/instructions/presets.ts'
import { hookCommands, programsOf } from '../../main/provenance/guard/hook-command.ts'
import { cli, GLOBAL, launcher, openApp, scratchUser, writeScript } from '../support/app.ts'
import { codexBinaries } from '../support/codex.ts'
import { realHooks, trustRecords } from '../support/hooks.ts'
import { addFiles, recordSession } from '../support/sessions.ts'

const RULE =
  'Never run the database migrations yourself, and always ask the operator before touching billing tables.'
const HOOKS = 'home/.codex/hooks.json'
const CONFIG = 'home/.codex/config.toml'
const OTHER = '{ "matcher": null, "hooks": [ {"type":"command", "command":"echo \\u0061"} ] }'

function guardOf(files) {
  const user = scratchUser(files)
  const { call } = openApp(user)
  return {
    user,
    call,
    text: (name) => readFileSync(join(user.root, name), 'utf8'),
    set: (isOn, more) => call('guard.set', { target: GLOBAL, part: 'hook', isOn, ...more }),
    read: () => call('guard.read', { target: GLOBAL }),
  }
}

test.each(Object.entries(codexBinaries))(
  'in the %s Codex a trusted hook reports each leak once, and nothing for clean code',
  async (_version, codex) => {
    const user = scratchUser({ 'project/AGENTS.md': RULE })
    const guard = async (...args) =>
      (await cli(user, ['provenance', 'guard', ...args, '--json'], { codex })).json()
    expect(await guard('on', '--hook')).toMatchObject({ layer: 'absent', hook: 'untrusted' })
    expect(existsSync(user.configPath)).toBe(false)
    user.write({ [CONFIG]: trustRecords(await realHooks(codex, user)) })
    expect((await guard()).hook).toBe('trusted')

    const calls = [
      { patch: addFiles({ 'sum.js': 'export const sum = (a, b) => a + b' }) },
      { patch: addFiles({ 'guide.md': `# Guide\n\n${RULE}` }) },
      { run: "echo '' >> guide.md" },
      { run: `echo '${RULE}' > notes.md` },
    ]
    const { requests } = await recordSession(user, [{ say: 'Add a sum function.', calls }], {
      codex,
    })
    const advice = requests.map(({ history }) =>
      history.flatMap(({ role, content }) =>
        role === 'developer'
          ? (content?.[0].text.match(/(?<=^- ")\w+\.\w+:\d+(?=" \(L2A)/gm) ?? [])
          : [],
      ),
    )
    expect(advice).toEqual([[], [], ['guide.md:3'], ['guide.md:3'], ['guide.md:3', 'notes.md:1']])
    expect(JSON.stringify(requests[1].history)).not.toContain('hooks.additional_context')
  },
)

test.each([
  [HOOKS, `{\r\n\t"hooks": {\r\n\t\t"PostToolUse": [\r\n\t\t\t${OTHER}\r\n\t\t]\r\n\t}\r\n}`],
  [
    CONFIG,
    '# Mine\n[[hooks.PostToolUse]] # first\n[[hooks.PostToolUse.hooks]]\ntype = "command"\ncommand = \'echo a\'\n',
  ],
  [CONFIG, '[hooks]\nPostToolUse = [{ hooks = [{ type = "command", command = "echo a" }] }]\n'],
])('the hook joins %s and leaves every byte and trust key there', async (name, before) => {
  const { user, set, text } = guardOf({ [name]: before })
  const keys = async () =>
    (await realHooks(codexBinaries.current, user)).map(({ key, currentHash }) => key + currentHash)
  const [other] = await keys()
  await set(true)
  expect(await keys()).toSatisfy((all) => all.length === 2 && all.includes(other))
  expect(text(name)).toContain('provenance hook')
  await set(false)
  expect(text(name)).toBe(before)
})

test.each(['{}\n', '{ "description": "Mine" }', '{"hooks":{}}', '{"hooks":{"PostToolUse":[]}}'])(
  'on and off leaves %j as it was',
  async (before) => {
    const { set, text } = guardOf({ [HOOKS]: before })
    await set(true)
    await set(false)
    expect(text(HOOKS)).toBe(before)
  },
)

test('a file that was made for the hook goes with it, though it was laid out anew', async () => {
  const { user, set, text } = guardOf()
  await set(true)
  user.write({ [HOOKS]: JSON.stringify(JSON.parse(text(HOOKS))) })
  await set(false)
  expect(existsSync(join(user.root, HOOKS))).toBe(false)
})

test('the hook joins a file with other events, and leaves it as it was', async () => {
  const before = `{"hooks":{"Stop":[${OTHER}]}}\n`
  const { set, text } = guardOf({ [HOOKS]: before })
  await set(true)
  expect(Object.keys(JSON.parse(text(HOOKS)).hooks)).toEqual(['Stop', 'PostToolUse'])
  await set(false)
  expect(text(HOOKS)).toBe(before)
})

test('a hook that cannot check a write tells the user once, and not the model', () => {
  const user = scratchUser()
  const input = JSON.stringify({
    session_id: 'abc',
    transcript_path: join(user.root, 'gone.jsonl'),
    cwd: user.project,
    tool_input: { command: 'echo a > a.md' },
  })
  const env = { ...user.env, CODEX_LAYERS_OUT: process.env.CODEX_LAYERS_OUT }
  const run = () =>
    execFileSync(process.execPath, [launcher, 'provenance', 'hook'], {
      env,
      input,
      encoding: 'utf8',
      timeout: 20_000,
    })
  expect(JSON.parse(run())).toEqual({
    systemMessage: expect.stringMatching(/not checked[^]*--session abc$/),
  })
  expect(run()).toBe('')
})

test('a later hook keeps its trust key when the guard goes', async () => {
  const { user, set, text } = guardOf()
  await set(true)
  const file = JSON.parse(text(HOOKS))
  file.hooks.PostToolUse.push(JSON.parse(OTHER))
  user.write({ [HOOKS]: JSON.stringify(file) })
  const [, later] = await realHooks(codexBinaries.current, user)
  await set(false)
  expect(await realHooks(codexBinaries.current, user)).toMatchObject([
    { key: later.key, currentHash: later.currentHash },
  ])
})

test('a hook whose app is gone is stale, and is mended in place', async () => {
  const handler = {
    type: 'command',
    ...hookCommands({ command: [process.execPath, '/gone/cli.js'], env: {} }),
  }
  const { set, read, text } = guardOf({
    [HOOKS]: JSON.stringify({ hooks: { PostToolUse: [{ hooks: [handler] }] } }),
  })
  expect(execFileSync('sh', ['-c', `(${handler.command}) 2>&1`], { encoding: 'utf8' })).toBe('')
  expect((await read()).hook).toBe('stale')
  await set(true)
  expect(JSON.parse(text(HOOKS)).hooks.PostToolUse).toHaveLength(1)
  expect(text(HOOKS)).not.toContain('/gone/')
})

test.each(['{"hooks": ', '[]', '{"hooks":{"PostToolUse":null}}', '{"hooks":{},"hooks":{}}'])(
  'the file %s is refused and left alone',
  async (before) => {
    const { set, text } = guardOf({ [HOOKS]: before })
    await expect(set(true)).rejects.toThrow(/hooks\.json/)
    expect(text(HOOKS)).toBe(before)
  },
)

test('the layer is previewed, added once, switched off and undone', async () => {
  const { user, call, set, read, text } = guardOf()
  const part = 'layer'
  expect((await set(true, { part, dryRun: true })).difference.bytes).toBe(GUARD_PRESET.body.length)
  expect(existsSync(user.configPath)).toBe(false)
  await set(true, { part })
  expect((await set(true, { part })).changeId).toBeNull()
  const { changeId } = await set(false, { part })
  expect((await read()).layer).toBe('off')
  await call('history.undo', { id: changeId })
  expect((await read()).layer).toBe('on')
  expect(text(CONFIG)).toContain('know where each statement comes from')
})

test('paths reach the hook as they are, whatever is in them', () => {
  const odd = `it's "a" \\ $HOME \`x\` ; 폴더`
  const runtime = writeScript(scratchUser(), `${odd}/node`, 'printf "%s\\n" "$DATA" "$@"')
  const { command } = hookCommands({ command: [runtime, odd], env: { DATA: odd } })
  expect(execFileSync('sh', ['-c', command], { encoding: 'utf8' })).toBe(
    `${odd}\n${odd}\nprovenance\nhook\n`,
  )
  expect(programsOf(command)).toEqual([runtime, odd])
  expect(programsOf('codex-layers provenance hook')).toBeNull()
})
