import type { Ailment, CodexStatus, ProxyReport } from '../../api/types.ts'
import { SUPPORTED } from '../../codex/versions.ts'
import { oneLine } from '../../platform/one-line.ts'
import { withApp, type CommonOptions } from '../invocation.ts'
import { print } from '../output.ts'
import { paint, printable } from '../terminal.ts'

export function doctor(options: CommonOptions & { check?: boolean }): Promise<void> {
  return withApp(options, async (call) => {
    const findings = await call('installation.check', {})
    const { appVersion, homes } = await call('settings.read', {})
    const [codex, proxy] = [await call('codex.read', {}), await call('proxy.read', {})]
    const runtime = `Node ${process.versions.node} on ${process.platform}`
    const facts = {
      App: `${appVersion}, under ${runtime}`,
      Codex: describeCodex(codex),
      Supported: `Codex ${SUPPORTED.oldest} to ${SUPPORTED.newest}`,
      'Codex home': homes.codex,
      'App data': homes.data,
      'Your home': homes.user,
      Proxy: describeProxy(proxy),
    }
    const report = { appVersion, runtime, codex, supported: SUPPORTED, homes, proxy, findings }
    print(options, report, () =>
      [
        ...Object.entries(facts).map(
          ([name, fact]) => paint('dim', name.padEnd(12)) + oneLine(fact),
        ),
        ...(findings.length > 0 ? findings.flatMap(describeAilment) : ['', 'Nothing is wrong.']),
      ].join('\n'),
    )
    if (options.check && findings.some(({ severity }) => severity === 'problem'))
      process.exitCode = 1
  })
}

function describeCodex(codex: CodexStatus): string {
  return codex.found ? `${codex.version}, ${codex.path} (found by ${codex.foundBy})` : 'not found'
}

function describeProxy({ state, url, isConnected, startsAtLogin }: ProxyReport): string {
  return [
    state.kind === 'off' ? 'off' : `running at ${url}`,
    isConnected ? 'Codex is connected' : 'Codex is not connected',
    ...(startsAtLogin ? ['starts at login'] : []),
  ].join(', ')
}

function describeAilment({ severity, title, cause, remedy }: Ailment): string[] {
  const label = severity === 'problem' ? paint('red', 'Problem') : paint('yellow', 'Warning')
  return [
    '',
    `${label}: ${oneLine(title)}`,
    printable(cause).replace(/^/gm, '  '),
    ...(remedy.command ? [`  Run: codex-layers ${remedy.command}`] : []),
  ]
}
