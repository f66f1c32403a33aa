import { describe, expect, test } from 'vitest'
import { openApp, scratchUser } from '../support/app.ts'
import { codexBinaries } from '../support/codex.ts'
import { realRequest } from '../support/real-request.ts'

describe.each(Object.entries(codexBinaries))('with %s Codex', (_version, codex) => {
  test.each([
    ['otel.exporter = "nope"', /config: unknown variant `nope`.* in `otel.exporter` \(see/],
    ['cli_auth_credentials_store = "keychain"', /`keychain`.* in `cli_auth_credentials_store`/],
    ['marketplaces.a.source_type = "x"', /in `marketplaces.a.source_type`/],
    ['hooks.state.a.enabled = "x"', /in `hooks.state.a.enabled`/],
    ['log_dir = true', /log_dir must be text/],
    ['features.respect_system_proxy = "true"', /respect_system_proxy must be true or false/],
    ['\nsince = 2023-02-29T10:00:00Z', /line 2, column \d+: invalid date/],
  ])('a fault in a value that the shadow replaces is told: %j', async (config, cause) => {
    const scratch = scratchUser({ 'home/.codex/config.toml': config })
    const { totals, problem } = await openApp(scratch, { codex }).read()
    expect(totals).toBeNull()
    expect(problem.message).toMatch(cause)
    await expect(realRequest(codex, scratch)).rejects.toThrow(/invalid|unknown variant/)
  })

  test("such a fault in a project's config counts only once the project is trusted", async () => {
    const scratch = scratchUser({ 'project/.codex/config.toml': 'features.hooks = "true"' })
    const { read } = openApp(scratch, { codex })
    expect((await read()).problem).toBeNull()

    const trust = `projects.${JSON.stringify(scratch.project)}.trust_level = "trusted"`
    scratch.write({ 'home/.codex/config.toml': trust })
    expect((await read()).problem.message).toContain('features.hooks must be true or false')
    await expect(realRequest(codex, scratch)).rejects.toThrow(/invalid/)
  })

  test('sound values there are measured', async () => {
    const config = `# 2023-02-30
leap = 2024-02-29
2023-04-31 = "2023-11-31"
cli_auth_credentials_store = "ephemeral"
mcp_oauth_credentials_store = "keyring"
otel.environment = "dev"
marketplaces.a = { source_type = "local", source = "/nowhere" }
hooks.state.a.enabled = false
model_providers.amazon-bedrock.aws.region = "eu-west-1"
`
    const stack = await openApp(scratchUser({ 'home/.codex/config.toml': config }), {
      codex,
    }).read()
    expect(stack.problem).toBeNull()
  })
})
