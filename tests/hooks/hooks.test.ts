import { existsSync, readFileSync, renameSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test, vi } from 'vitest'
import { cli, openApp, scratchUser, snapshotOf } from '../support/app.ts'
import { codexBinaries } from '../support/codex.ts'
import { hooksJson, realHooks, trustRecords } from '../support/hooks.ts'

const CONFIG = 'home/.codex/config.toml'
const trusted = (folder) => `[projects."${folder}"]\ntrust_level = "trusted"\n`
const inToml = (event, command) =>
  `[[hooks.${event}]]\n[[hooks.${event}.hooks]]\ntype = "command"\ncommand = "${command}"\n`
const statuses = (hooks) => hooks.map(({ key, trust, trustStatus }) => [key, trust ?? trustStatus])

describe.each(Object.entries(codexBinaries))('with %s Codex', (_version, codex) => {
  async function expectAsInRealHome(scratch, cwd = scratch.project) {
    const { call, target } = openApp(scratch, { codex })
    const before = [snapshotOf(scratch.home), snapshotOf(scratch.project)]
    const listing = await call('hooks.read', { target: { ...target, project: cwd } })
    expect([snapshotOf(scratch.home), snapshotOf(scratch.project)]).toEqual(before)
    expect(statuses(listing.hooks)).toEqual(statuses(await realHooks(codex, scratch, cwd)))
    return listing
  }

  test('trust stays true through the shadow home, for every source, and nothing runs', async () => {
    const scratch = scratchUser()
    const ran = join(scratch.root, 'ran')
    const command = `: > ${ran}`
    const plugin = 'home/.codex/plugins/cache/shop/p/1'
    const config = `${inToml('SessionEnd', command)}[plugins."p@shop"]\nenabled = true\n${trusted(scratch.project)}`
    scratch.write({
      [CONFIG]: config,
      'home/.codex/hooks.json': hooksJson({
        SessionStart: { command, timeout: 5, additionalContextLimit: 6000 },
      }),
      'project/.codex/hooks.json': hooksJson({
        PreToolUse: { command, matcher: 'Bash' },
        Stop: { command },
      }),
      [`${plugin}/.codex-plugin/plugin.json`]: '{"name":"p"}',
      [`${plugin}/hooks/hooks.json`]: hooksJson({
        UserPromptSubmit: { command, additionalContextLimit: 0 },
      }),
    })
    const toTrust = (await realHooks(codex, scratch)).filter(
      ({ eventName }) => eventName !== 'stop',
    )
    scratch.write({
      [CONFIG]: config + trustRecords(toTrust),
      'project/.codex/hooks.json': hooksJson({
        PreToolUse: { command, matcher: 'apply_patch' },
        Stop: { command },
      }),
    })

    const { hooks, hiddenHooks } = await expectAsInRealHome(scratch)
    expect(Object.fromEntries(hooks.map((hook) => [hook.event, hook]))).toMatchObject({
      SessionStart: {
        source: 'user',
        trust: 'trusted',
        skipped: null,
        timeoutSeconds: 5,
        contextLimitTokens: 6000,
        path: join(scratch.codexHome, 'hooks.json'),
      },
      SessionEnd: { trust: 'trusted', path: scratch.configPath },
      UserPromptSubmit: {
        source: 'plugin',
        plugin: 'p@shop',
        trust: 'trusted',
        contextLimitTokens: null,
      },
      PreToolUse: {
        source: 'project',
        trust: 'modified',
        matcher: 'apply_patch',
        contextLimitTokens: 2500,
        timeoutSeconds: 600,
      },
      Stop: { trust: 'untrusted', skipped: { remedy: expect.stringContaining('/hooks') } },
    })
    expect([hiddenHooks, existsSync(ran)]).toEqual([[], false])
  })

  test('also from a linked Codex home, in a project that holds it', async () => {
    const scratch = scratchUser({
      'home/.git/HEAD': 'ref: refs/heads/main',
      'home/work/.codex/hooks.json': hooksJson({ Stop: { command: 'b' } }),
    })
    renameSync(scratch.codexHome, join(scratch.root, 'dotfiles'))
    symlinkSync(join(scratch.root, 'dotfiles'), scratch.codexHome)
    const cwd = join(scratch.home, 'work')
    scratch.write({
      [CONFIG]: trusted(scratch.home),
      'home/.codex/hooks.json': hooksJson({ SessionStart: { command: 'a' } }),
    })
    scratch.write({
      [CONFIG]: trusted(scratch.home) + trustRecords(await realHooks(codex, scratch, cwd)),
    })
    expect((await expectAsInRealHome(scratch, cwd)).hooks.map(({ trust }) => trust)).toEqual([
      'trusted',
      'trusted',
    ])
  })

  test("an untrusted project's hooks are shown as hidden, and it gains no trust", async () => {
    const scratch = scratchUser({
      'project/.codex/hooks.json': hooksJson({ Stop: { command: 'a' } }),
      'project/.codex/config.toml': inToml('SessionStart', 'b'),
    })
    const { hooks, hiddenHooks } = await expectAsInRealHome(scratch)
    expect([hooks, hiddenHooks.map(({ trust }) => trust), existsSync(scratch.configPath)]).toEqual([
      [],
      ['hidden', 'hidden'],
      false,
    ])
  })
})

test("a profile's hooks come on top of the user's, under the profile's path", async () => {
  const scratch = scratchUser({
    [CONFIG]: inToml('Stop', 'same'),
    'home/.codex/p.config.toml': inToml('Stop', 'same'),
  })
  const [own] = await realHooks(codexBinaries.current, scratch)
  const key = own.key.replace('config.toml', 'p.config.toml')
  scratch.write({ [CONFIG]: inToml('Stop', 'same') + trustRecords([{ ...own, key }]) })
  const { call, target } = openApp(scratch)
  const { hooks } = await call('hooks.read', { target: { ...target, profile: 'p' } })
  expect(statuses(hooks)).toEqual([
    [own.key, 'untrusted'],
    [key, 'trusted'],
  ])
})

test('a broken file, a hook that is switched off and the feature being off each have their cause', async () => {
  const scratch = scratchUser({
    [CONFIG]: inToml('Stop', 'a'),
    'home/.codex/hooks.json': '{"hooks": {,}}',
  })
  const { call, target, announcements } = openApp(scratch)
  const read = () => call('hooks.read', { target })
  expect((await read()).problems).toEqual([
    expect.objectContaining({
      message: expect.stringContaining(join(scratch.codexHome, 'hooks.json')),
    }),
  ])
  const config = inToml('Stop', 'a') + trustRecords(await realHooks(codexBinaries.current, scratch))
  await call('hooks.watch', { target })
  scratch.write({ [CONFIG]: `${config}enabled = false` })
  await vi.waitFor(() => expect(announcements).toContain('hooks'), { timeout: 10_000 })
  expect((await read()).hooks).toMatchObject([
    { trust: 'trusted', skipped: { label: 'Switched off' } },
  ])
  scratch.write({ [CONFIG]: `features.hooks = false\n${config}` })
  expect((await read()).hooks).toMatchObject([
    { trust: 'trusted', skipped: { label: 'Hooks are off' } },
  ])
  expect(readFileSync(scratch.configPath, 'utf8')).toBe(`features.hooks = false\n${config}`)
})

test('the command lists hooks as text, hides a credential, and fails --check on a skipped one', async () => {
  const secret = `ghp_${'aB3dE6gH9jK2mN5pQ8sT1vW4yZ7cF0iL3oR6'}`
  const scratch = scratchUser({
    'home/.codex/hooks.json': hooksJson({ SessionStart: { command: `post \u001b[2J ${secret}` } }),
  })
  expect((await cli(scratch, ['hooks', '--json'])).json().hooks).toMatchObject([
    { event: 'SessionStart', trust: 'untrusted' },
  ])
  const { code, stdout } = await cli(scratch, ['hooks', '--check'])
  expect([
    code,
    stdout.includes('/hooks'),
    stdout.includes('\u001b'),
    stdout.includes(secret),
  ]).toEqual([1, true, false, false])
  expect((await cli(scratchUser(), ['hooks', '--check'])).code).toBe(0)
})

test("reports give a hook's place and hash, and not its command", async () => {
  const scratch = scratchUser({
    'project/.codex/hooks.json': hooksJson({
      PreToolUse: { command: 'echo Private', matcher: 'a|b' },
    }),
  })
  const report = async (format) => (await cli(scratch, ['hooks', '--format', format])).stdout
  const [sarif, markdown] = [await report('sarif'), await report('markdown')]
  expect(JSON.parse(sarif).runs[0].results).toMatchObject([
    {
      ruleId: 'hidden',
      level: 'error',
      locations: [{ physicalLocation: { artifactLocation: { uri: '.codex/hooks.json' } } }],
    },
  ])
  expect(markdown).toContain('| `.codex/hooks.json` | PreToolUse | `a\\u007cb` | hidden |')
  for (const text of [sarif, markdown]) {
    expect(text).toMatch(/sha256:[0-9a-f]{64}/)
    expect(text).not.toContain('Private')
  }
})

test('a broken hook file fails --check before the project is trusted, and is not quoted', async () => {
  const scratch = scratchUser({ 'project/.codex/hooks.json': '{"hooks":"Private \\" words"}' })
  const { code, stdout, json } = await cli(scratch, ['hooks', '--check', '--json'])
  expect(code).toBe(1)
  expect(json().findings).toMatchObject([
    { rule: 'unusable', path: join(scratch.project, '.codex/hooks.json') },
  ])
  expect(stdout).not.toMatch(/Private|words/)
})
