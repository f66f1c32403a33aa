import { existsSync } from 'node:fs'
import { access, constants } from 'node:fs/promises'
import type { Change, Edit, Read } from '../../changes/change.ts'
import { ailmentsOf } from '../../installation/ailments.ts'
import { migrationChange } from '../../installation/legacy-profiles.ts'
import { isProfileHeld, ownFiles, runningWindow } from '../../installation/own-files.ts'
import { takeBackEdits } from '../../installation/take-back.ts'
import { readSituation } from '../../instructions/sync.ts'
import { readChoice } from '../../instructions/variant-files.ts'
import { Failure } from '../../platform/failure.ts'
import { readTextFile, realPathOf } from '../../platform/files.ts'
import { untoldDamage } from '../../platform/storage/set-aside.ts'
import { findGuardHook, guardRemovalEdits } from '../../provenance/guard/guard-hook.ts'
import { postGuardian } from '../../proxy/guardian.ts'
import { GLOBAL_HOME, problemOf } from '../../stack/stack.ts'
import type { Client, Handlers } from '../client.ts'
import { lookNow } from '../workflows/reading.ts'
import type { Services } from '../services.ts'
import { changePrompt, write } from '../workflows/writing.ts'
import { handlers as proxyHandlers } from './proxy.ts'
import { handlers as settingsHandlers } from './settings.ts'

/** Long enough for the reply to reach the page. */
const QUIT_AFTER_MS = 100

export const handlers: Handlers<`installation.${'check' | 'migrateProfiles' | 'remove'}`> = {
  'installation.check': async (_input, client) => {
    const { homes, loginItem } = client.services
    const unreadable = new Set<string>()
    const unlessUnreadable = <Value>(reading: Promise<Value>) =>
      reading.catch((error: unknown) => {
        unreadable.add(problemOf(error).message)
        return null
      })
    const [situation, base, guard, look, codex, proxy, journal] = await Promise.all([
      unlessUnreadable(readSituation(readTextFile, homes)),
      unlessUnreadable(readChoice(readTextFile, homes)),
      unlessUnreadable(findGuardHook(readTextFile, homes)),
      lookNow(GLOBAL_HOME, client),
      settingsHandlers['codex.read']({}, client),
      proxyHandlers['proxy.read']({}, client),
      (await client.services.writer()).pendingJournal(),
    ])
    return ailmentsOf({
      codexVersion: codex.found ? codex.version : null,
      // The missing variant is the cause, and has a remedy.
      measuring: codex.found ? (base?.kind === 'missing' ? null : look.problem) : codex.problem,
      // A config that cannot be read is the measurement's finding.
      unreadable: codex.found && look.problem ? [] : [...unreadable],
      unwritableFolders: await unwritable([homes.codex, homes.data]),
      journal: journal?.path ?? null,
      sync: situation?.sync ?? null,
      base,
      proxy,
      lostLoginProgram: (await loginItem?.lostProgram?.()) ?? null,
      isGuardStale: guard?.own?.isStale ?? false,
      damage: untoldDamage(homes.data),
    })
  },

  'installation.migrateProfiles': (request, client) =>
    changePrompt(migrationChange(client.services.homes), request, client),

  'installation.remove': async ({ revert, dryRun }, client) => {
    const { services } = client
    const { homes, env, loginItem, quit } = services
    const host = await services.proxy()
    const { liveConversations } = await host.status()
    await assertAlone(client)
    const removesLoginItem = loginItem?.isOn() ?? false
    const { diff } = await write(removalChange(revert, services), dryRun, client)
    if (!dryRun) {
      if (removesLoginItem) await loginItem?.set(false)
      await host.stop()
      await (await host.find())?.controls.release()
    }
    if (!dryRun && quit) {
      // Chromium writes to its profile until the very end.
      postGuardian(['uninstall', '--yes'], env)
      setTimeout(quit, QUIT_AFTER_MS)
    }
    const setups = services.setups.list().map(({ name }) => name)
    return { diff, files: await ownFiles(homes, env), setups, removesLoginItem, liveConversations }
  },
}

async function unwritable(folders: readonly string[]): Promise<string[]> {
  const found = await Promise.all(
    // A missing folder is made when it is needed. The dot fails for a file.
    folders.filter(existsSync).map((path) =>
      access(`${path}/.`, constants.W_OK).then(
        () => [],
        () => [path],
      ),
    ),
  )
  return found.flat()
}

/** Whatever else still uses the data folder would lose its way back. */
async function assertAlone({ services }: Client): Promise<void> {
  const host = await services.proxy()
  const { about } = (await host.find()) ?? {}
  const others = [await runningWindow(services.homes), about?.isStandIn ? null : about?.pid]
  const pid = others.find((other) => other && other !== process.pid)
  if (pid) {
    throw new Failure(
      'still-running',
      `The app or its proxy is running, as process ${pid}. Quit it first.`,
    )
  }
  if (!services.desktop && (await isProfileHeld(services.homes)))
    throw new Failure('still-running', 'The app is running. Quit it first.')
  const [home] = await host.routing.otherConnectedHomes()
  if (home !== undefined) {
    throw new Failure(
      'still-connected',
      `The Codex home ${home} still points at the proxy. Run "codex-layers proxy disconnect" with CODEX_HOME set to it first.`,
    )
  }
  for (const codex of (await services.writer()).history.otherHomes()) {
    const guard = await findGuardHook(readTextFile, { ...services.homes, codex }).catch(() => null)
    if (guard?.own && realPathOf(codex) !== realPathOf(services.homes.codex)) {
      throw new Failure(
        'still-connected',
        `The Codex home ${codex} still has the guard's hook. Run "codex-layers provenance guard off --hook" with CODEX_HOME set to it first.`,
      )
    }
  }
}

function removalChange(revert: boolean, services: Services): Change {
  const { homes } = services
  const edits = async (read: Read): Promise<Edit[]> => {
    const { history } = await services.writer()
    return [
      ...(await (await services.proxy()).routing.disconnectEdits(read)),
      ...(await guardRemovalEdits(read, homes, history)),
      ...(revert ? await takeBackEdits(history, read, homes) : []),
    ]
  }
  // Unhooking cannot stop Codex, so a config that it refuses already is no reason to stay.
  const verify = revert ? undefined : () => Promise.resolve()
  return { summary: 'Remove Codex Prompt Layers', edits, verify }
}
