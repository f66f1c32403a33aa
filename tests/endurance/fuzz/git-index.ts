import assert from 'node:assert/strict'
import { execFileSync } from 'node:child_process'
import { readFileSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import * as fc from 'fast-check'
import { trackedPaths } from '../../../main/audit/git-index.ts'

const EMPTY_BLOB = 'e69de29bb2d1d6434b8b29ae775ad8c2e48c5391'

export function gitTargets({ project, env }) {
  const git = (args, input) =>
    execFileSync('git', args, { cwd: project, env, input, stdio: 'pipe', maxBuffer: Infinity })
  const path = join(project, '.git', 'index')
  git(['init', '--quiet'])

  /** Git leaves out the names that it does not allow. */
  function indexOf(names, version) {
    rmSync(path, { force: true })
    const entries = ['first', ...names].map((name) => `100644 ${EMPTY_BLOB}\t${name}\0`).join('')
    git(['update-index', '--index-version', String(version), '-z', '--index-info'], entries)
    return readFileSync(path, 'latin1')
  }

  const written = {
    name: 'the git index, against git',
    samples: fc.constant('AGENTS.md,docs/AGENTS.md,docs/a b/한.md'),
    tokens: [',', '/', ',docs/', 'long'.repeat(50)],
    runs: 60,
    check(text) {
      const names = text.replaceAll('\0', '').split(',').filter(Boolean)
      indexOf(names, text.length % 2 === 0 ? 2 : 4)
      const listed = git(['ls-files', '-z']).toString().split('\0').slice(0, -1)
      assert.deepEqual(trackedPaths(project), listed)
    },
  }

  const samples = [2, 4].map((version) => indexOf(['a/b', 'a/c', 'd'], version))
  const damaged = {
    name: 'the git index, damaged',
    samples: fc.constantFrom(...samples),
    tokens: ['\0', '\xff', '\x80', '\x40'],
    check(text) {
      writeFileSync(path, text, 'latin1')
      assert.ok((trackedPaths(project) ?? []).length < text.length)
    },
  }
  return [written, damaged]
}
