import { existsSync, readFileSync } from 'node:fs'
import { openApp, scratchUser, skill } from '../support/app.ts'

export const CONFIG = 'home/.codex/config.toml'

export function trimming(files = {}, options = {}) {
  const scratch = scratchUser(files)
  const opened = openApp(scratch, options)
  const target = { ...opened.target, ...options.target }
  const call = (name, input) => opened.call(name, { target, ...input })
  return {
    ...opened,
    scratch,
    target,
    list: (more) => call('trim.levers', { accept: 'all', ...more }),
    plan: (ids, more) => call('trim.plan', { ids, ...more }),
    apply: (ids, more) => call('trim.apply', { ids, ...more }),
    release: (id) => call('trim.release', { id }),
    config: () =>
      existsSync(scratch.configPath) ? readFileSync(scratch.configPath, 'utf8') : null,
  }
}

export const leverOf = ({ levers }, id) => levers.find((lever) => lever.id === id)
export const whyNot = ({ leftOut }, key) => leftOut.find((each) => each.key === key)?.why
export const preselected = ({ levers }) => levers.flatMap((l) => (l.isPreselected ? l.id : []))

export const pluginFiles = (name) => ({
  [`home/.codex/plugins/cache/shop/${name}/1.0.0/.codex-plugin/plugin.json`]: `{"name":"${name}"}`,
  [`home/.codex/plugins/cache/shop/${name}/1.0.0/skills/${name}/SKILL.md`]: skill(name),
})

/** An MCP server with one tool. It leaves `NAME.started` in the scratch root. */
export function serverConfig(scratch, name) {
  const script = `: > ${scratch.root}/${name}.started
while read -r line; do
  id=$(echo "$line" | sed -n 's/^{"jsonrpc":"2.0","id":\\([0-9]*\\).*/\\1/p')
  case "$line" in
    *'"initialize"'*) answer='"result":{"protocolVersion":"2025-06-18","capabilities":{"tools":{}},"serverInfo":{"name":"s","version":"1"}}';;
    *'"tools/list"'*) answer='"result":{"tools":[{"name":"look","inputSchema":{"type":"object"}}]}';;
    *) answer='"error":{"code":-32601,"message":"no"}';;
  esac
  [ -z "$id" ] || echo "{\\"jsonrpc\\":\\"2.0\\",\\"id\\":$id,$answer}"
done`
  scratch.write({ [`${name}.sh`]: script })
  return `[mcp_servers.${name}]\ncommand = "/bin/sh"\nargs = ["${scratch.root}/${name}.sh"]\nrequired = true\n`
}
