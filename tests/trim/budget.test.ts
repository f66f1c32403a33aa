import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { cli, scratchUser, writeScript } from '../support/app.ts'
import { codexBinaries } from '../support/codex.ts'
import { CONFIG, serverConfig, trimming } from './support.ts'

test('a fresh checkout is held against its budget as its developers get it', async () => {
  const { scratch, read, call, target, config } = trimming()
  const instructions = `developer_instructions = "${'Be thorough. '.repeat(100)}"\n`
  scratch.write({ 'project/.codex/config.toml': instructions + serverConfig(scratch, 'docs') })
  const check = (tokens, ...more) => cli(scratch, ['stack', `--max-tokens=${tokens}`, ...more])
  const fits = await check(99_999, '--check', '--json')
  const { tokens, notes } = fits.json().check
  expect(notes.join()).toMatch(/as a trusted project.*Not counted: the MCP servers docs/)
  const [exact, over, starting] = await Promise.all([
    check(tokens),
    check(tokens - 1),
    check(tokens, '--start-mcp'),
  ])
  expect([fits.code, exact.code, over.code, starting.code]).toEqual([0, 0, 1, 2])
  expect(over.stdout).toMatch(/1 over the budget[^]*Tool definitions[^]*Base instructions/)
  expect(existsSync(join(scratch.root, 'docs.started'))).toBe(false)
  expect(config()).toBeNull()

  const trust = (level) =>
    scratch.write({ [CONFIG]: `[projects."${scratch.project}"]\ntrust_level = "${level}"\n` })
  trust('trusted')
  expect((await read()).totals.tokens).toBe(tokens)
  trust('untrusted')
  const distrusted = await call('trim.budget', { target, maxTokens: tokens })
  expect(distrusted.tokens).toBeLessThan(tokens - 200)
  expect(distrusted.notes).toEqual([expect.stringContaining('marks the project untrusted')])
})

test('the check passes neither without a budget nor on a failed dry run', async () => {
  const scratch = scratchUser()
  const script = `case "$*" in *app-server*) exit 1;; *) exec ${codexBinaries.current} "$@";; esac`
  const codex = writeScript(scratch, 'codex', script)
  expect((await cli(scratch, ['stack', '--check'])).code).toBe(2)
  const fallback = await cli(scratch, ['stack', '--max-tokens=99999'], { codex })
  expect(fallback).toMatchObject({ code: 2, stderr: expect.stringContaining('cannot pass') })
})
