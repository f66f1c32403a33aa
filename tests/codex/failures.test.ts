import { existsSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test, vi } from 'vitest'
import { openApp, rowOf, scratchUser, writeScript } from '../support/app.ts'
import { codexBinaries } from '../support/codex.ts'
import { realRequest } from '../support/real-request.ts'
import { hasOutsideFixtures, outsideFixtures } from '../support/scratch.ts'

/** Real Codex, except for the commands that match `pattern`. */
function faultyCodex(scratch, pattern, fault, real = codexBinaries.current) {
  return writeScript(
    scratch,
    'bin/codex',
    `case "$*" in ${pattern}) ${fault};; *) exec ${real} "$@";; esac`,
  )
}

const PROBES = '*app-server*|*prompt-input*'

describe('a probe that goes wrong is a named failure', () => {
  test.each([
    ['probe-crashed', 'echo "out of luck" >&2; exit 3', /exit code 3.*out of luck/],
    ['probe-crashed', 'kill -SEGV $$', /stopped by SIGSEGV/],
    ['probe-garbled', 'echo "<html>"; cat', /not its app-server protocol/],
    ['probe-garbled', 'yes | tr -d "\\n"', /more than 64 MiB/],
    ['probe-timeout', 'sleep 600', /did not answer within 10 seconds/],
  ])('%s: %s', async (code, fault, message) => {
    const scratch = scratchUser({ 'home/.codex/config.toml': 'include_apps_instructions = false' })
    const stack = await openApp(scratch, { codex: faultyCodex(scratch, PROBES, fault) }).read()
    expect(stack.totals).toBeNull()
    expect(stack.problem).toEqual({ code, message: expect.stringMatching(message) })
    expect(rowOf(stack, 'tools').content).toMatchObject({
      reason: 'could-not-be-read',
      explanation: stack.problem.message,
    })
    expect(rowOf(stack, 'apps.instructions').control.toggle.inFile).toBe(false)
  })
})

test.each([
  ['project_doc_max_bytes = 1.0', /floating point `1.0`/],
  ['[mcp_servers.a]\ncommand = "x"\nenabled = "false"', /mcp_servers.a.enabled must be true/],
  ['notify = ["a", 1]', /expected a string in `notify`/],
  ['project_doc_max_bytes = "1"\n[mcp_servers.a]\ncommand = "x"', /expected usize \(see/],
])('the shadow hides no fault and adds none: %j', async (config, cause) => {
  const scratch = scratchUser({ 'home/.codex/config.toml': config })
  const { problem } = await openApp(scratch).read()
  expect(problem).toEqual({ code: 'config-refused', message: expect.stringMatching(cause) })
  await expect(realRequest(codexBinaries.current, scratch)).rejects.toThrow('invalid type')
})

describe('without an app-server, prompt-input is the fallback', () => {
  const withoutAppServer = (scratch, real) =>
    openApp(scratch, {
      codex: faultyCodex(scratch, '*app-server*', 'echo "no such command" >&2; exit 2', real),
    })

  test('and agrees with the dry run on every text that it shows', async () => {
    const scratch = scratchUser({ 'project/AGENTS.md': 'Rules.' })
    const whole = await openApp(scratch, { codex: codexBinaries.previous }).read()
    const partial = await withoutAppServer(scratch, codexBinaries.previous).read()
    expect(partial.totals.method).toBe('prompt-input')
    expect(partial.problem.message).toContain('no such command')
    expect(rowOf(partial, 'tools').content.reason).toBe('could-not-be-read')
    expect(rowOf(partial, 'model.base_instructions').content.source).toBe('predicted')
    const sent = partial.rows.filter(({ content }) => content.state === 'sent')
    expect(sent.length).toBeGreaterThan(5)
    for (const { id, content } of sent) {
      expect(content).toMatchObject({ text: rowOf(whole, id).content.text, position: null })
    }
  })

  test('and does not pass a template off as the base prompt', async () => {
    const stack = await withoutAppServer(scratchUser(), codexBinaries.previous).read({
      model: 'gpt-5.5',
    })
    expect(rowOf(stack, 'model.base_instructions').content.reason).toBe('unexpanded-template')
  })
})

test('a newer request cancels the older one and stops its Codex', async () => {
  const scratch = scratchUser()
  const pidFile = join(scratch.root, 'pid')
  const stall = `[ -e ${pidFile} ] && exec ${codexBinaries.current} "$@"; echo $$ > ${pidFile}; exec sleep 600`
  const { read } = openApp(scratch, { codex: faultyCodex(scratch, '*app-server*', stall) })
  const older = read().catch((error) => error.code)
  const pid = await vi.waitUntil(
    () => existsSync(pidFile) && Number(readFileSync(pidFile, 'utf8')),
    { timeout: 9000 },
  )
  expect((await read({ model: 'gpt-5.5' })).totals.model).toBe('gpt-5.5')
  expect(await older).toBe('cancelled')
  await vi.waitFor(() => expect(() => process.kill(pid, 0)).toThrow('ESRCH'), { timeout: 5000 })
})

describe.each(Object.entries(codexBinaries))(
  'a config that %s Codex refuses',
  (_version, codex) => {
    test.each([
      ['approval_policy = "untrusted"', /no longer supported/],
      ['notify = "not a list"', /expected a sequence in `notify`/],
      [
        '[mcp_servers.a]\ncommand = "x"\nenv = { PORT = 3000 }',
        /mcp_servers\.a\.env\.PORT: invalid type: integer/,
      ],
      ['profile = "old"', /legacy `profile = "old"`/],
      ['model_instructions_file = "gone.md"', /home\/\.codex\/gone\.md: No such file/],
      ['model_provider = "typo"', /`typo` not found/],
    ])('is shown with its reason: %j', async (config, reason) => {
      const stack = await openApp(scratchUser({ 'home/.codex/config.toml': config }), {
        codex,
      }).read()
      expect(stack.problem).toEqual({
        code: 'config-refused',
        message: expect.stringMatching(reason),
      })
    })
  },
)

test.each([
  [{ profile: 'nope' }, 'unknown-profile'],
  [{ profile: '../config' }, 'unknown-profile'],
  [{ project: '/no/such/folder' }, 'bad-project'],
])('%j is a problem, not a measurement of something else', async (target, code) => {
  expect((await openApp(scratchUser()).read(target)).problem.code).toBe(code)
})

test('invalid TOML is named with its line and column', async () => {
  const stack = await openApp(scratchUser({ 'home/.codex/config.toml': 'a = 1\nb = “x”' })).read()
  expect(stack.problem).toEqual({
    code: 'invalid-toml',
    message: expect.stringContaining('line 2, column 5'),
  })
})

test.skipIf(!hasOutsideFixtures)(
  'real configs, kept beside the checkout, measure unless Codex refuses them',
  async () => {
    const scratch = scratchUser()
    const { read } = openApp(scratch)
    const refused = []
    for (const number of [
      '01',
      '02',
      '03',
      '04',
      '05',
      '06',
      '07',
      '08',
      '09',
      '10',
      '11',
      '12',
      '14',
    ]) {
      writeFileSync(
        scratch.configPath,
        readFileSync(join(outsideFixtures, `configs/${number}.toml`)),
      )
      const { problem } = await read()
      if (problem) refused.push(`${number} ${problem.code}`)
    }
    expect(refused).toEqual(['03 config-refused', '04 config-refused', '14 config-refused'])
  },
)
