import type { Family, Toggle, UntriedLever } from '../../main/api/types.ts'
import { onOff } from '../shared/format.ts'
import type { Workspace } from '../state/workspace.ts'
import { LeverStore } from '../trim/lever-store.svelte.ts'
import type { Command } from './types.ts'
import type { Sources } from './sources.svelte.ts'

interface Switch {
  readonly group: string
  readonly name: string
  readonly family: Family
  readonly toggle: Toggle
}

/** Each config key once, though the Prompt, Features and Trim views may all have it. */
export function switchCommands(workspace: Workspace, sources: Sources): Command[] {
  const levers = sources.levers.value ?? []
  const switches: Switch[] = [
    ...(workspace.stack.value?.rows ?? []).flatMap(({ name, family, control }) =>
      control.kind === 'switch' ? [{ group: 'Layer', name, family, toggle: control.toggle }] : [],
    ),
    ...(sources.features.value?.features ?? []).map((feature) => ({
      ...feature,
      group: 'Feature',
    })),
  ]
  const byKey = Map.groupBy(switches, ({ toggle }) => toggle.key)
  return [
    ...[...byKey].map(([key, rows]) => {
      const lever = levers.find((one) => one.key === key)
      // A key that governs several layers is not named after just one of them.
      const name = (rows.length > 1 && lever ? lever : rows[0]!).name
      return toggleCommand(workspace, { ...rows[0]!, name }, lever)
    }),
    ...levers
      .filter(({ key, isOffered }) => isOffered && !byKey.has(key))
      .map((one) => leverCommand(workspace, one)),
    ...customLayers(workspace),
  ]
}

function standing(isOn: boolean): Pick<Command, 'state' | 'effect'> {
  return {
    state: { label: onOff(isOn), tone: isOn ? 'good' : 'neutral' },
    effect: `turns it ${onOff(!isOn)}`,
  }
}

function toggleCommand(
  { toggles }: Workspace,
  { group, name, family, toggle }: Switch,
  lever: UntriedLever | undefined,
): Command {
  const isOn = toggles.isOn(toggle)
  const unsafe = lever?.changesSafety ? lever : undefined
  return {
    group,
    name,
    detail: toggle.key,
    icon: family,
    ...standing(isOn),
    caution: toggle.decidedBy?.overrides ? 'overridden' : unsafe && 'safety',
    asksAbout: unsafe?.value === !isOn ? unsafe : undefined,
    run: () => toggles.set(toggle, onOff(!isOn)),
  }
}

/** A lever is named for what it takes away, so that thing is on until the lever is applied. */
function leverCommand(workspace: Workspace, lever: UntriedLever): Command {
  const { id, name, key, family, isApplied, changesSafety } = lever
  return {
    group: 'Lever',
    name,
    detail: key,
    icon: family,
    ...standing(!isApplied),
    caution: changesSafety ? 'safety' : undefined,
    asksAbout: changesSafety && !isApplied ? lever : undefined,
    run() {
      const store = new LeverStore(workspace, () => undefined)
      return isApplied ? store.release(id) : store.apply([id])
    },
  }
}

function customLayers({ instructions }: Workspace): Command[] {
  return instructions.layers.map(({ id, title, enabled }) => ({
    group: 'Custom layer',
    name: title,
    icon: 'custom',
    ...standing(enabled),
    run: () => instructions.enable(id, !enabled),
  }))
}
