/** What is wrong with an installation, from what its parts report. */
import problemTitles from '../../resources/problem-titles.json' with { type: 'json' }
import { caveatOfNewer, placeOfVersion } from '../codex/versions.ts'
import type { BaseChoice, Sync } from '../instructions/types.ts'
import type { DamageNotice } from '../platform/storage/set-aside.ts'
import type { ProxyStatus } from '../proxy/types.ts'
import type { Problem } from '../stack/types.ts'
import type { Ailment } from './types.ts'

export interface Symptoms {
  readonly codexVersion: string | null
  /** Why the global home's prompt was not measured, or not whole. */
  readonly measuring: Problem | null
  /** Why the layers, the variant or the hooks could not be read. */
  readonly unreadable: readonly string[]
  readonly unwritableFolders: readonly string[]
  /** The journal that an interrupted write left. */
  readonly journal: string | null
  readonly sync: Sync | null
  readonly base: BaseChoice | null
  readonly proxy: ProxyStatus & { readonly startsAtLogin: boolean | null }
  /** What the login item starts, if that is gone. */
  readonly lostLoginProgram: string | null
  readonly isGuardStale: boolean
  readonly damage: readonly DamageNotice[]
}

type Found = Ailment | false | null

const MEASURING_TITLES: Readonly<Record<string, string>> = problemTitles

function ailment(severity: Ailment['severity']) {
  return (
    id: string,
    title: string,
    cause: string,
    view: Ailment['remedy']['view'] = null,
    command: string | null = null,
  ): Ailment => ({ id, severity, title, cause, remedy: { view, command } })
}
const [problem, warning] = [ailment('problem'), ailment('warning')]

/** Problems come before warnings. */
export function ailmentsOf(symptoms: Symptoms): Ailment[] {
  return [ofCodex, ofProxy, ofInstructions, ofOwnFiles]
    .flatMap((look) => look(symptoms).flatMap((found) => found || []))
    .sort((a, b) => a.severity.localeCompare(b.severity))
}

function ofCodex({ measuring, codexVersion }: Symptoms): Found[] {
  // An older one is not measured, and that is the finding.
  const isNewer = codexVersion !== null && placeOfVersion(codexVersion) === 'newer'
  const hasLegacyProfile = measuring?.message.includes('legacy `profile')
  return [
    measuring &&
      problem(
        measuring.code,
        MEASURING_TITLES[measuring.code] ?? 'The prompt could not be measured',
        measuring.message,
        hasLegacyProfile ? 'prompt' : null,
        hasLegacyProfile ? 'migrate-profiles' : null,
      ),
    isNewer &&
      warning('codex-unsupported', 'This Codex has not been checked', caveatOfNewer(codexVersion)),
  ]
}

function ofProxy({ proxy, lostLoginProgram }: Symptoms): Found[] {
  const { state, isConnected, url, rules, notRouted, startsAtLogin } = proxy
  return [
    isConnected &&
      state.kind === 'off' &&
      problem(
        'proxy-dead',
        'Codex points at a proxy that is not running',
        `openai_base_url is ${url}, where Codex would wait for ever. Start the proxy, or disconnect.`,
        'proxy',
        'proxy disconnect',
      ),
    state.kind === 'off' &&
      state.problem !== null &&
      rules.problem === null &&
      problem('proxy-failed', 'The proxy could not start', state.problem, 'proxy'),
    rules.problem !== null &&
      problem('proxy-setting', 'The proxy cannot read its setting', rules.problem, 'proxy'),
    isConnected &&
      notRouted !== null &&
      warning('proxy-bypassed', 'Codex goes past the proxy', notRouted, 'proxy'),
    isConnected &&
      startsAtLogin === false &&
      warning(
        'proxy-not-at-login',
        'The proxy does not start at login',
        'After a power cut, Codex would point at a dead port until you start it.',
        'proxy',
        'proxy login on',
      ),
    lostLoginProgram !== null &&
      problem(
        'login-stale',
        'Start at login no longer works',
        `It runs ${lostLoginProgram}, which is gone. Turn it off and on again.`,
        null,
        'proxy login on',
      ),
  ]
}

function ofInstructions({ journal, sync, base, isGuardStale }: Symptoms): Found[] {
  return [
    journal !== null &&
      problem(
        'journal-pending',
        'A write was interrupted',
        `It left ${journal}, and nothing can be changed until that is settled.`,
        null,
        'repair',
      ),
    sync?.state === 'drift' &&
      sync.kind !== 'journal-present' &&
      (sync.kind === 'marker-reshaped' ? warning : problem)(
        'layers-drift',
        sync.title,
        sync.explanation,
        'prompt',
        'repair',
      ),
    base?.kind === 'missing' &&
      problem(
        'base-missing',
        'The chosen base variant is gone',
        `model_instructions_file points at ${base.path}, so Codex does not start.`,
        'prompt',
        'base use default',
      ),
    isGuardStale &&
      warning(
        'guard-stale',
        'The provenance guard no longer runs',
        'Its hook starts a copy of this app that is gone.',
        'provenance',
        'provenance guard on --hook',
      ),
  ]
}

function ofOwnFiles({ unreadable, unwritableFolders, damage }: Symptoms): Found[] {
  return [
    ...unreadable.map((cause) => problem('unreadable', 'A file cannot be read', cause)),
    ...unwritableFolders.map((path) =>
      problem(
        'unwritable',
        'A folder cannot be written',
        `${path} is not a folder that you may write to, so no change can be saved.`,
      ),
    ),
    ...damage.map(({ path, message }) =>
      warning('damaged-database', 'A damaged database was set aside', `${path}: ${message}`),
    ),
  ]
}
