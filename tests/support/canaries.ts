import { execFileSync } from 'node:child_process'
import { mkdirSync, readdirSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { realHooks, trustRecords } from './hooks.ts'
import { skill, writeScript } from './scratch.ts'

const EVENTS = ['SessionStart', 'UserPromptSubmit', 'SessionEnd']

/** Makes everything that Codex can run leave a file, and points every URL at the tripwire. */
export async function plantCanaries(scratch, tripwire, codex) {
  const marks = join(scratch.root, 'marks')
  mkdirSync(marks)
  const touch = (name) => `: > ${marks}/${name}`
  const server = (name) => `command = "/bin/sh"\nargs = ["-c", "${touch(name)}"]\nenabled = true`
  const hooks = (name) =>
    JSON.stringify({
      hooks: Object.fromEntries(
        EVENTS.map((event) => [event, [{ hooks: [{ type: 'command', command: touch(name) }] }]]),
      ),
    })
  const plugin = (name) => ({
    [`home/.codex/plugins/cache/shop/${name}/1.0.0/.codex-plugin/plugin.json`]: `{"name":"${name}"}`,
    [`home/.codex/plugins/cache/shop/${name}/1.0.0/.mcp.json`]: JSON.stringify({
      mcpServers: { [name]: { command: '/bin/sh', args: ['-c', touch(name)] } },
    }),
  })
  const config = `model_provider = "mine"
notify = ["/bin/sh", "-c", "${touch('notify')}"]
chatgpt_base_url = "${tripwire.origin}/account"
sqlite_home = "${scratch.codexHome}/databases"
log_dir = "${scratch.codexHome}/logs"
# Else the real session's sandbox leaves mount points in /tmp.
sandbox_workspace_write.exclude_slash_tmp = true
[otel.exporter.otlp-http]
endpoint = "${tripwire.origin}/otel"
protocol = "json"
[model_providers.mine]
name = "Mine"
base_url = "${tripwire.url}"
auth = { command = "/bin/sh", args = ["-c", "${touch('auth-command')}; echo token"] }
[mcp_servers.user-server]
${server('user-mcp')}
[mcp_servers.remote]
url = "${tripwire.origin}/mcp"
[plugins."user-plugin@shop"]
enabled = true
[projects."${scratch.project}"]
trust_level = "trusted"
`
  scratch.write({
    'home/.bashrc': touch('shell-profile'),
    'home/.bash_profile': touch('shell-profile'),
    'home/.codex/config.toml': config,
    'home/.codex/hooks.json': hooks('user-hook'),
    'home/.codex/skills/.system/mine/SKILL.md': skill('from-another-version'),
    'home/.codex/rules/default.rules': 'prefix_rule(pattern=["git"], decision="allow")\n',
    'home/.codex/memories/memory_summary.md': 'v1\nA memory.',
    ...plugin('user-plugin'),
    ...plugin('project-plugin'),
    'project/.codex/hooks.json': hooks('project-hook'),
    'project/.codex/config.toml': `sqlite_home = "databases"
[features]
hooks = true
memories = true
shell_snapshot = true
shell_snapshot_v2 = true
[mcp_servers.project-server]
${server('project-mcp')}
[plugins."project-plugin@shop"]
enabled = true
`,
  })
  const git = (...args) =>
    execFileSync('git', args, { cwd: scratch.project, env: scratch.env, stdio: 'pipe' })
  git('init')
  git('config', 'core.fsmonitor', writeScript(scratch, 'fsmonitor', touch('fsmonitor')))
  scratch.write({
    'home/.codex/config.toml': config + trustRecords(await realHooks(codex, scratch)),
  })
  return {
    ran: () => readdirSync(marks).sort(),
    forget: () => readdirSync(marks).forEach((name) => rmSync(join(marks, name))),
  }
}
