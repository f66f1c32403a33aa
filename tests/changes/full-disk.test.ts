import { spawnSync } from 'node:child_process'
import { expect, test } from 'vitest'
import { nodeCommand, run, setUp } from './support/setup.ts'

const MOUNT_AND_RUN = 'mount -t tmpfs -o size=1m tmpfs "$0" && exec "$@"'

test('a disk that fills up at any step leaves the old bytes and says why', async ({ skip }) => {
  const { project, env } = setUp()
  const mounted = (flags) => [flags, 'sh', '-c', MOUNT_AND_RUN, project]
  const flags = ['-rm', '-m'].find(
    (flags) => spawnSync('unshare', [...mounted(flags), 'true']).status === 0,
  )
  skip(!flags && !process.env.CI, 'mounting a tmpfs is not allowed here')
  expect(flags, 'CI must be able to mount a tmpfs').toBeDefined()

  const command = ['unshare', ...mounted(flags), ...nodeCommand('full-disk-writer.ts', project)]
  const { stdout, stderr } = await run(command, env)
  expect(stderr).toBe('')
  const attempts = JSON.parse(stdout)
  expect(attempts.pop()).toEqual({
    code: 'saved',
    recorded: 1,
    files: { 'config.toml': 'a = 2\n', 'store.json': 'new' },
  })
  for (const attempt of attempts) {
    expect(attempt).toEqual({
      code: expect.any(String),
      message: expect.stringMatching(/free (some )?space/i),
      recorded: 0,
      files: { 'config.toml': 'a = 1\n', 'store.json': 'old' },
    })
  }
  // The second code shows that the files were replaced, and put back when recording failed.
  const codes = new Set(attempts.map((attempt) => attempt.code))
  expect([...codes]).toEqual(['disk-full', 'database-unavailable'])
})
