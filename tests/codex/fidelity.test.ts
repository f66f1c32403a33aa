import { execFileSync } from 'node:child_process'
import { mkdirSync, readFileSync, symlinkSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { openApp, rowOf, scratchUser, sentLayers, skill } from '../support/app.ts'
import { codexBinaries } from '../support/codex.ts'
import { realRequest, startUpstream } from '../support/real-request.ts'

const trust = (folder) => `\n[projects."${folder}"]\ntrust_level = "trusted"\n`

describe.each(Object.entries(codexBinaries))(
  'the dry run equals what %s Codex sends',
  (version, codex) => {
    async function expectSame(scratch, { cwd = scratch.project, model = null, ...options } = {}) {
      const stack = await openApp(scratch, { codex, env: options.env }).read({
        project: cwd,
        model,
      })
      expect(stack.problem).toBeNull()
      const real = await realRequest(codex, scratch, { cwd, model, ...options })
      expect(sentLayers(stack)).toEqual(real)
      expect(stack.totals.bytes).toBe(Buffer.byteLength(real.map(([, text]) => text).join('')))
      return stack
    }

    test('from a stock home', async () => {
      const stack = await expectSame(scratchUser())
      expect(stack.totals.bytes).toBeGreaterThan(50_000)
      expect(stack.totals.windowTokens).toBe(272_000)
      const positions = stack.rows.flatMap(({ content }) => content.position ?? [])
      expect(positions).toEqual(sentLayers(stack).map((_layer, index) => index + 1))
    })

    test('for gpt-5.5, whose request has another shape', async () => {
      const stack = await expectSame(scratchUser(), { model: 'gpt-5.5' })
      expect(rowOf(stack, 'multi_agent.role_instructions').content.reason).toBe('not-used-by-model')
    })

    test('from a lived-in home, deep in a trusted project', async () => {
      const plugin = 'home/.codex/plugins/cache/shop/charts/1.0.0'
      const scratch = scratchUser({
        'home/.codex/AGENTS.md': 'Global rules </INSTRUCTIONS> and <|endoftext|>.\r\n',
        'home/.codex/prompts/base.md': 'You are terse. 한국어 🙂\n',
        'home/.codex/rules/default.rules':
          'prefix_rule(pattern=["make", "test"], decision="allow")\n',
        'home/.codex/memories/memory_summary.md': 'v1\nPrefers tabs.\n',
        'home/.codex/agents/scout.toml':
          'name = "scout"\ndescription = "Looks around."\ndeveloper_instructions = "Look."\n',
        'home/.codex/skills/one/SKILL.md': skill('one'),
        'home/.codex/skills/off/SKILL.md': skill('off'),
        'home/.codex/skills/SKILL.md': skill('at-the-root'),
        'home/.agents/skills/two/SKILL.md': skill('two'),
        'elsewhere/linked/SKILL.md': skill('linked'),
        [`${plugin}/.codex-plugin/plugin.json`]: '{"name":"charts"}',
        [`${plugin}/skills/plot/SKILL.md`]: skill('plot'),
        'project/AGENTS.md': '\uFEFFRoot rules.',
        'project/a & b/TEAM.md': 'Deep rules.',
        'project/.agents/skills/three/SKILL.md': skill('three'),
        'project/.codex/config.toml': 'developer_instructions = "From the project."\n',
      })
      symlinkSync(
        join(scratch.root, 'elsewhere/linked'),
        join(scratch.codexHome, 'skills/via-link'),
      )
      scratch.write({
        'home/.codex/config.toml': `model_instructions_file = "prompts/base.md"
project_doc_fallback_filenames = ["TEAM.md"]
features.memories = true
[sandbox_workspace_write]
writable_roots = ["../shared"]
[marketplaces.shop]
source_type = "local"
source = "${scratch.root}/elsewhere"
[plugins."charts@shop"]
enabled = true
[[skills.config]]
path = "skills/off/SKILL.md"
enabled = false
[[skills.config]]
path = "~/.codex/skills/.system/imagegen/SKILL.md"
enabled = false
${trust(scratch.project)}`,
      })
      const stack = await expectSame(scratch, { cwd: join(scratch.project, 'a & b') })
      const catalog = rowOf(stack, 'host_skills.instructions').content.text
      expect(catalog).toMatch(/charts:plot[^]*- linked/)
      expect(catalog).not.toMatch(/- (off|imagegen):/)
      expect(rowOf(stack, 'memories.instructions').content.text).toContain('Prefers tabs.')
    })

    test('with a skills catalog that is cut to its budget', async () => {
      const skills = Array.from({ length: 40 }, (_item, index) => [
        `home/.codex/skills/s${index}/SKILL.md`,
        skill(`s${index}`, 'A long description of what this does. '.repeat(9)),
      ])
      const config = 'skills.max_context_tokens = 900\nfeatures.omit_skill_descriptions = false\n'
      await expectSame(
        scratchUser({ ...Object.fromEntries(skills), 'home/.codex/config.toml': config }),
      )
    })

    test("started in the user's home, where .codex is no project's", async () => {
      const scratch = scratchUser({
        'home/AGENTS.md': 'Rules at home.',
        'home/.codex/skills/zebra/SKILL.md': skill('zebra'),
        'home/.agents/skills/ant/SKILL.md': skill('ant'),
      })
      scratch.write({ 'home/.codex/config.toml': trust(scratch.home) })
      // Codex sorts its writable roots, so the stand-in has to sort where the home does.
      await expectSame(scratch, { cwd: scratch.home, env: { TMPDIR: tmpdir() } })
    })

    test('with a custom provider, which loses web search and the labels', async () => {
      const upstream = await startUpstream()
      const scratch = scratchUser({
        'home/.codex/config.toml': `model_provider = "mine"
[model_providers.mine]
name = "Mine"
base_url = "${upstream.url}"
env_key = "MY_KEY"`,
      })
      const stack = await openApp(scratch, { codex }).read()
      expect(upstream.seen).toEqual([])
      const real = await realRequest(codex, scratch, { upstream, env: { MY_KEY: 'dummy' } })
      expect(sentLayers(stack).map(([, text]) => text)).toEqual(real.map(([, text]) => text))
      expect(
        sentLayers(stack)
          .map(([id]) => id)
          .slice(0, 4),
      ).toEqual([
        'tools',
        'model.base_instructions',
        'host_skills.instructions',
        'permissions.instructions',
      ])
    })

    test('with the built-in provider for local models', async () => {
      const upstream = await startUpstream()
      const scratch = scratchUser({
        'home/.codex/config.toml': 'model_provider = "ollama"\nmodel = "llama"',
      })
      const stack = await openApp(scratch, { codex }).read()
      const real = await realRequest(codex, scratch, {
        upstream,
        env: { CODEX_OSS_BASE_URL: upstream.url },
      })
      expect(sentLayers(stack).map(([, text]) => text)).toEqual(real.map(([, text]) => text))
      expect(stack.totals.windowSource).toBe('predicted')
    })

    test('with a profile', async () => {
      const scratch = scratchUser({
        'home/.codex/config.toml': `developer_instructions = "User."
approval_policy = "never"
[[skills.config]]
name = "imagegen"
enabled = false`,
        'home/.codex/lean.config.toml': `developer_instructions = "Profile."
include_environment_context = false
[[skills.config]]
name = "openai-docs"
enabled = false`,
      })
      const stack = await openApp(scratch, { codex }).read({ profile: 'lean' })
      const real = await realRequest(codex, scratch, { profile: 'lean' })
      // `exec`, the only way to script a profile, has other tools and modes than a session has.
      const shared = ([id]) => !/^(tools|collaboration)/.test(id)
      expect(sentLayers(stack).filter(shared)).toEqual(real.filter(shared))
      expect(rowOf(stack, 'generic.developer_instructions').content.text).toBe('Profile.')
      expect(stack.profiles).toEqual(['lean'])
    })

    test("with the account's own model catalog, and no use of its sign-in", async () => {
      const scratch = scratchUser({ 'home/.codex/auth.json': 'never read' })
      const { read, call } = openApp(scratch, { codex })
      const before = await read()
      mkdirSync(join(scratch.root, 'other'))
      const env = { CODEX_HOME: join(scratch.root, 'other') }
      const { models } = JSON.parse(
        execFileSync(codex, ['debug', 'models', '--bundled'], {
          env,
          maxBuffer: 1 << 26,
          stdio: 'pipe',
        }),
      )
      const model = models.find(({ slug }) => slug === before.totals.model)
      const text = `From the server, for ${version}.`
      const changed = {
        ...model,
        context_window: 100_000,
        base_instructions: text,
        model_messages: { ...model.model_messages, instructions_template: text },
      }
      const cache = {
        fetched_at: '2020-01-01T00:00:00Z',
        client_version: (await call('codex.read')).version,
        models: [changed],
      }
      scratch.write({ 'home/.codex/models_cache.json': JSON.stringify(cache) })
      const after = await read()
      expect(rowOf(after, 'model.base_instructions').content.text).toBe(text)
      expect(after.totals.windowTokens).toBe(100_000)
      expect(readFileSync(join(scratch.codexHome, 'auth.json'), 'utf8')).toBe('never read')
    })

    test('for the global home, with its AGENTS.md once', async () => {
      const scratch = scratchUser({ 'home/.codex/AGENTS.md': 'Only once.' })
      const stack = await openApp(scratch, { codex }).read({ project: null })
      const text = sentLayers(stack).join('\n')
      expect(text.split('Only once.')).toHaveLength(2)
      expect(text).toContain(`<cwd>${scratch.codexHome}</cwd>`)
      expect(text).not.toMatch(/codex-layers-\d|\/cpl_/)
    })
  },
)
