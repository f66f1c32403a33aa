import type { Change } from '../../changes/change.ts'
import { readHooks } from '../../hooks/hooks.ts'
import { adding, enabling, layersChange } from '../../instructions/layers.ts'
import { GUARD_PRESET } from '../../instructions/presets.ts'
import { readSituation } from '../../instructions/sync.ts'
import { newId, quoted } from '../../instructions/text.ts'
import type { Layer } from '../../instructions/types.ts'
import { readTextFile } from '../../platform/files.ts'
import type { Homes } from '../../platform/homes.ts'
import { cliCommand, type Command } from '../../platform/self.ts'
import { findGuardHook, guardHookChange } from '../../provenance/guard/guard-hook.ts'
import { isGuardCommand } from '../../provenance/guard/hook-command.ts'
import type { Guard } from '../../provenance/types.ts'
import type { Target } from '../../stack/types.ts'
import type { Client, Handlers } from '../client.ts'
import type { CallName } from '../contract.ts'
import type { Services } from '../services.ts'
import { changePrompt } from '../workflows/writing.ts'

export const handlers: Handlers<Extract<CallName, `guard.${string}`>> = {
  'guard.read': async ({ target }, client) => {
    const { homes } = client.services
    const [{ layers }, { path, own }] = await Promise.all([
      readSituation(readTextFile, homes),
      findGuardHook(readTextFile, homes),
    ])
    const layer = layers.find(isGuard)
    return {
      layer: !layer ? 'absent' : layer.enabled ? 'on' : 'off',
      hook: !own ? 'absent' : own.isStale ? 'stale' : await trustOf(target, path, client),
      hookPath: path,
    }
  },

  'guard.set': async ({ part, isOn, ...request }, client) => {
    const { services } = client
    const { history } = await services.writer()
    const change =
      part === 'layer'
        ? layerChange(isOn, services.homes)
        : guardHookChange(isOn, hookEntry(services), services.homes, history)
    const changed = await changePrompt(change, request, client)
    if (changed.changeId !== null)
      client.announceToAll({ changed: part === 'layer' ? 'instructions' : 'hooks' })
    return changed
  },
}

/** It stays the guard when its title or its text is edited, though not both. */
function isGuard({ title, body }: Layer): boolean {
  return title === GUARD_PRESET.title || body === GUARD_PRESET.body
}

/** Switched off, the layer stays in the list with any edits. */
function layerChange(isOn: boolean, homes: Homes): Change {
  const { title, body } = GUARD_PRESET
  const add = adding([{ id: newId(), title, body, enabled: true }])
  return layersChange(
    `Switch the layer ${quoted(title)} ${isOn ? 'on' : 'off'}`,
    (layers) => {
      const layer = layers.find(isGuard)
      return layer ? enabling(layer.id, isOn)(layers) : isOn ? add(layers) : layers
    },
    homes,
  )
}

/** The hook has to find the approvals, whatever environment Codex is started in. */
function hookEntry({ env, homes }: Services): Command {
  const self = cliCommand()
  return env.CODEX_LAYERS_HOME
    ? { ...self, env: { ...self.env, CODEX_LAYERS_HOME: homes.data } }
    : self
}

async function trustOf(target: Target, path: string, client: Client): Promise<Guard['hook']> {
  const { hooks } = await readHooks(target, client.services, client.closed)
  const isRun = hooks.some(
    (hook) => hook.path === path && isGuardCommand(hook.action) && !hook.skipped,
  )
  return isRun ? 'trusted' : 'untrusted'
}
