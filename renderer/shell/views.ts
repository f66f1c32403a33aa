import type { LucideIcon } from '@lucide/svelte'
import Bookmark from '@lucide/svelte/icons/bookmark'
import FolderTree from '@lucide/svelte/icons/folder-tree'
import History from '@lucide/svelte/icons/history'
import Layers from '@lucide/svelte/icons/layers'
import MessagesSquare from '@lucide/svelte/icons/messages-square'
import ScanSearch from '@lucide/svelte/icons/scan-search'
import Scissors from '@lucide/svelte/icons/scissors'
import Settings from '@lucide/svelte/icons/settings'
import Sparkles from '@lucide/svelte/icons/sparkles'
import ToggleRight from '@lucide/svelte/icons/toggle-right'
import Waypoints from '@lucide/svelte/icons/waypoints'
import Webhook from '@lucide/svelte/icons/webhook'
import type { Component } from 'svelte'
import PromptView from '../prompt/PromptView.svelte'
import type { ViewId } from '../state/navigation.svelte.ts'

interface ViewModule {
  readonly default: Component
}

interface View {
  readonly name: string
  readonly icon: LucideIcon
  readonly load: () => ViewModule | Promise<ViewModule>
}

/** Only the opening view is in the first bundle. */
export const VIEWS: Record<ViewId, View> = {
  prompt: { name: 'Prompt', icon: Layers, load: () => ({ default: PromptView }) },
  project: {
    name: 'Project',
    icon: FolderTree,
    load: () => import('../project/ProjectView.svelte'),
  },
  skills: { name: 'Skills', icon: Sparkles, load: () => import('../skills/SkillsView.svelte') },
  hooks: { name: 'Hooks', icon: Webhook, load: () => import('../hooks/HooksView.svelte') },
  sessions: {
    name: 'Sessions',
    icon: MessagesSquare,
    load: () => import('../sessions/SessionsView.svelte'),
  },
  provenance: {
    name: 'Provenance',
    icon: ScanSearch,
    load: () => import('../provenance/ProvenanceView.svelte'),
  },
  trim: { name: 'Trim', icon: Scissors, load: () => import('../trim/TrimView.svelte') },
  setups: { name: 'Setups', icon: Bookmark, load: () => import('../setups/SetupsView.svelte') },
  proxy: { name: 'Proxy', icon: Waypoints, load: () => import('../proxy/ProxyView.svelte') },
  features: {
    name: 'Features',
    icon: ToggleRight,
    load: () => import('../features/FeaturesView.svelte'),
  },
  history: { name: 'History', icon: History, load: () => import('../history/HistoryView.svelte') },
  settings: {
    name: 'Settings',
    icon: Settings,
    load: () => import('../settings/SettingsView.svelte'),
  },
}

/** In sidebar order, which the shortcuts follow. */
export const VIEW_GROUPS: Record<string, readonly ViewId[]> = {
  Look: ['prompt', 'project', 'skills', 'hooks', 'sessions', 'provenance'],
  Change: ['trim', 'setups', 'proxy', 'features'],
  App: ['history', 'settings'],
}

export const VIEW_IDS = Object.values(VIEW_GROUPS).flat()

const LAST_DIGIT = 9

/** What opens a view together with Ctrl or Cmd. */
export function keyOfView(id: ViewId): string | null {
  if (id === 'settings') return ','
  const place = VIEW_IDS.indexOf(id) + 1
  return place <= LAST_DIGIT ? String(place) : null
}
