/** A test whose `world` is a proxy user on a desktop of their own, with no process left at its end. */
import { spawn } from 'node:child_process'
import { readdirSync, readFileSync } from 'node:fs'
import { missingTools, startDesktop } from './desktop.ts'
import { expect, test as base } from './index.ts'
import { defaultHost } from './launch.ts'
import { proxyUser } from './proxy.ts'

export const WINDOW = '^Codex Prompt Layers$'
export const lacking = [...(defaultHost === 'electron' ? [] : ['Electron']), ...missingTools]

/** Every process that has this user's data folder in its environment, however it was detached. */
function processesOf({ dataHome }) {
  return readdirSync('/proc').flatMap((pid) => {
    try {
      const isOurs = readFileSync(`/proc/${pid}/environ`, 'utf8').includes(`=${dataHome}\0`)
      return isOurs
        ? [{ pid: Number(pid), line: readFileSync(`/proc/${pid}/cmdline`, 'utf8') }]
        : []
    } catch {
      return []
    }
  })
}

export const test = base.extend({
  // Automatic, so that it is set up before the app and removed after it.
  world: [
    // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
    async ({}, use) => {
      expect(lacking, 'what a test on a desktop needs').toEqual([])
      const user = await proxyUser()
      const desktop = await startDesktop(user.scratch)
      await use({ user, desktop })
      const left = () =>
        processesOf(user.scratch).filter(({ line }) =>
          /desktop\.js|cli\.js|launcher\.js|bin\/codex-layers|\/codex-prompt-layers[\0 ]/.test(
            line,
          ),
        )
      try {
        await expect.poll(left, { message: 'processes left behind', timeout: 10_000 }).toEqual([])
      } finally {
        for (const { pid } of left()) process.kill(pid, 'SIGKILL')
        await desktop.stop()
        await user.remove()
      }
    },
    { auto: true },
  ],
})

/** Runs the autostart entry as a login session does, with none of the shell's variables. */
export function logIn({ user, desktop }) {
  const [, command] = /^Exec=(.*)$/m.exec(readFileSync(user.loginEntry, 'utf8'))
  return spawn('sh', ['-c', `exec ${command}`], {
    env: { PATH: process.env.PATH, HOME: user.scratch.home, ...desktop.env },
    stdio: 'ignore',
  })
}
