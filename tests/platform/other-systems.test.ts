// What macOS and Windows need, as far as it can be run on any system.
import { existsSync, readFileSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { expect, onTestFinished, test, vi } from 'vitest'
import { whenFree } from '../../main/changes/disk.ts'
import { withoutStandIns } from '../../main/codex/shadow-home.ts'
import { trustEntry, trustKey } from '../../main/codex/trust.ts'
import { removeTreeSync } from '../../main/platform/remove.ts'
import { plainPath } from '../../main/platform/spelling.ts'
import { FolderWatcher } from '../../main/platform/watch.ts'
import { hookCommands, isGuardCommand } from '../../main/provenance/guard/hook-command.ts'
import { withSharedTexts } from '../../main/setups/sharing.ts'
import { scratchUser } from '../support/app.ts'

const { raw } = String

test('removing a tree leaves what its links lead to', () => {
  const { root } = scratchUser({ 'skills/a/SKILL.md': 'mine', 'shadow/폴더/config.toml': '' })
  symlinkSync(join(root, 'skills'), join(root, 'shadow/폴더/skills'), 'junction')
  removeTreeSync(join(root, 'shadow'))
  removeTreeSync(join(root, 'shadow'))
  expect(existsSync(join(root, 'shadow'))).toBe(false)
  expect(readFileSync(join(root, 'skills/a/SKILL.md'), 'utf8')).toBe('mine')
})

test('a busy file is tried again, within the patience, and no other error is', async () => {
  const failing = (...codes) => {
    return async () => {
      if (codes.length > 0) throw Object.assign(new Error(codes[0]), { code: codes.shift() })
      return 'done'
    }
  }
  await expect(whenFree(failing('EPERM', 'EBUSY'), 60_000)).resolves.toBe('done')
  await expect(whenFree(failing('EPERM', 'ENOSPC'), 60_000)).rejects.toThrow('ENOSPC')
  await expect(whenFree(failing('EPERM'), 0)).rejects.toThrow('EPERM')
})

test('a watch notices a name in another letter case or Unicode form', async () => {
  const { project, write } = scratchUser()
  const onStir = vi.fn()
  const watcher = new FolderWatcher(onStir)
  onTestFinished(() => watcher.close())
  await watcher.watch(new Map([[project, new Set(['R\u00c8GLES.md'])]]))
  await vi.waitFor(() => expect(onStir).toHaveBeenCalled(), 30_000)
  onStir.mockClear()
  write({ 'project/re\u0300gles.md': '' })
  await vi.waitFor(() => expect(onStir).toHaveBeenCalled(), 30_000)
})

test('a Windows stand-in is restored with the slashes that Codex used', () => {
  const standIns = new Map([[raw`C:\Temp\cpl1`, raw`C:\Users\me\.codex\skills`]])
  expect(withoutStandIns(raw`r0 = C:/Temp/cpl1, in C:\Temp\cpl1\a`, standIns)).toBe(
    raw`r0 = C:/Users/me/.codex/skills, in C:\Users\me\.codex\skills\a`,
  )
})

test('trust keys ignore the case of A to Z on Windows only, and the lower-case one wins', () => {
  const [trusted, untrusted] = [{ trust_level: 'trusted' }, { trust_level: 'untrusted' }]
  const config = {
    projects: { [raw`C:\App`]: trusted, [raw`c:\app`]: untrusted, 'D:\\X': trusted },
  }
  expect(trustKey(raw`C:\École`, 'win32')).toBe(raw`c:\École`)
  expect(trustEntry(config, raw`C:\App`, 'win32')).toBe(untrusted)
  expect(trustEntry(config, raw`d:\x`, 'win32')).toBe(trusted)
  expect(trustEntry(config, raw`d:\x`, 'darwin')).toBeUndefined()
})

test.each([
  [raw`c:\App`, raw`C:\App`],
  [raw`\\?\c:\App`, raw`C:\App`],
  [raw`\\?\UNC\server\share`, raw`\\server\share`],
  ['/home/c:/app', '/home/c:/app'],
])('a session in %s belongs to %s', (recorded, project) => {
  expect(plainPath(recorded)).toBe(project)
})

test('the guard is known by its Windows command', () => {
  const self = { command: [raw`C:\it's\node.exe`, raw`C:\cli.js`], env: {} }
  expect(isGuardCommand(hookCommands(self, 'win32').commandWindows)).toBe(true)
  expect(isGuardCommand('codex-layers provenance hook')).toBe(false)
})

test('a shared setup holds no spelling of a Windows home', () => {
  const text = raw`C:\Users\me\a c:/users/me/b "C:\\Users\\me" C:\Users\meg`
  const { keys } = withSharedTexts({ keys: { text } }, { user: raw`C:\Users\me` })
  expect(keys.text).toBe(raw`~\a ~/b "~" C:\Users\meg`)
})
