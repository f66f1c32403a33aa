import Bookmark from '@lucide/svelte/icons/bookmark'
import FileText from '@lucide/svelte/icons/file-text'
import Folder from '@lucide/svelte/icons/folder'
import House from '@lucide/svelte/icons/house'
import Plus from '@lucide/svelte/icons/plus'
import RefreshCw from '@lucide/svelte/icons/refresh-cw'
import SunMoon from '@lucide/svelte/icons/sun-moon'
import Undo2 from '@lucide/svelte/icons/undo-2'
import { OWN_BASE } from '../instructions/instructions.svelte.ts'
import { standingOf } from '../setups/vocabulary.ts'
import { baseName } from '../shared/format.ts'
import { MODIFIER_LABEL } from '../shared/keyboard.ts'
import { keyOfView, VIEW_IDS, VIEWS } from '../shell/views.ts'
import type { Workspace } from '../state/workspace.ts'
import type { Sources } from './sources.svelte.ts'
import { switchCommands } from './switches.ts'
import type { Command } from './types.ts'

const THEMES = { system: 'System theme', light: 'Light theme', dark: 'Dark theme' } as const
const inUse = (isInUse: boolean) =>
  isInUse ? ({ label: 'in use', tone: 'good' } as const) : undefined

export function listCommands(workspace: Workspace, sources: Sources): Command[] {
  return [
    ...views(workspace),
    ...setups(workspace),
    ...projects(workspace),
    ...switchCommands(workspace, sources),
    ...bases(workspace),
    ...actions(workspace, sources),
    ...themes(workspace),
  ]
}

function views({ navigation }: Workspace): Command[] {
  return VIEW_IDS.map((id) => {
    const key = keyOfView(id)
    return {
      group: 'View',
      name: VIEWS[id].name,
      icon: VIEWS[id].icon,
      shortcut: key ? MODIFIER_LABEL + key : undefined,
      effect: 'opens it',
      run: () => navigation.open(id),
    }
  })
}

function setups({ setups }: Workspace): Command[] {
  return setups.all.map((setup) => ({
    group: 'Setup',
    name: setup.name,
    icon: Bookmark,
    state: standingOf(setup, setups.current),
    effect: 'previews the change',
    run: () => (setups.previewed = setup),
  }))
}

function projects(workspace: Workspace): Command[] {
  return [...(workspace.settings.value?.recentProjects ?? []), null].map((project) => ({
    group: 'Project',
    name: project === null ? 'Global home' : baseName(project),
    detail: project ?? 'No project',
    icon: project === null ? House : Folder,
    state: project === workspace.stack.target.project ? { label: 'open', tone: 'good' } : undefined,
    effect: 'opens it',
    run: () => workspace.retarget({ project }),
  }))
}

function bases({ instructions }: Workspace): Command[] {
  const variants = instructions.bases.value?.variants
  if (!variants) return []
  return [{ id: OWN_BASE, title: 'Codex’s own' }, ...variants].map(({ id, title }) => {
    const isInUse = id === instructions.baseInUse
    const canUse = instructions.canChooseBase && !isInUse
    return {
      group: 'Base prompt',
      name: title,
      icon: FileText,
      state: inUse(isInUse),
      effect: canUse ? 'uses it' : 'shows it',
      run: () => (canUse ? instructions.useBase(id) : instructions.pickBase(id)),
    }
  })
}

function actions(workspace: Workspace, { history }: Sources): Command[] {
  const { changes, instructions, stack } = workspace
  const last = history.value?.find(({ undoes, undoneBy }) => undoes === null && undoneBy === null)
  const offered = [
    last && {
      name: 'Undo the last change',
      detail: last.summary,
      icon: Undo2,
      effect: 'undoes it',
      run: () => changes.undo(last.id, () => instructions.read()),
    },
    {
      name: 'New custom layer',
      icon: Plus,
      effect: 'opens the editor',
      run: () => instructions.editLayer({ title: '', body: '' }),
    },
    {
      name: 'Measure again',
      icon: RefreshCw,
      effect: 'measures the prompt',
      run: () => stack.measure({ startMcp: false }),
    },
  ]
  return offered.flatMap((action) => (action ? [{ ...action, group: 'Action' }] : []))
}

function themes(workspace: Workspace): Command[] {
  return (Object.keys(THEMES) as (keyof typeof THEMES)[]).map((theme) => ({
    group: 'Action',
    name: THEMES[theme],
    icon: SunMoon,
    state: inUse(theme === workspace.settings.value?.theme),
    effect: 'uses it',
    run: () => workspace.setTheme(theme),
  }))
}
