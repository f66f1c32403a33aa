import { readFileSync } from 'node:fs'
import { constants, getPriority } from 'node:os'
import { join } from 'node:path'
import { expect, test, vi } from 'vitest'
import { openApp, scratchUser, writeScript } from '../support/app.ts'
import { codexBinaries } from '../support/codex.ts'

// Only GNU's `nice` prints the priority.
test.runIf(process.platform === 'linux')('only a run made ahead gives way', async () => {
  const scratch = scratchUser()
  const log = join(scratch.root, 'priorities')
  // The first request is sent after the priority is set, so waiting for it leaves no race.
  const codex = writeScript(
    scratch,
    'codex',
    `case "$*" in *sqlite_home*app-server*) ;; *) exec ${codexBinaries.current} "$@";; esac
read -r request
nice >> ${log}
{ printf '%s\\n' "$request"; cat; } | ${codexBinaries.current} "$@"`,
  )
  const priorities = () => readFileSync(log, 'utf8').trim().split('\n').map(Number)
  const { call, read, target } = openApp(scratch, { codex })
  await call('stack.watch', { target })
  await read()
  await vi.waitUntil(() => priorities().length > 1, { timeout: 30_000 })
  expect(priorities().slice(0, 2)).toEqual([getPriority(), constants.priority.PRIORITY_LOW])
})
