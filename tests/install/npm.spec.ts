import { expect } from '@playwright/test'
import { readFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { installedElectron } from '../../build/electron.js'
import { root } from '../../build/paths.js'
import { test } from '../e2e/support/world.ts'
import { expectBrowserInstead, expectMainJob, outputOf } from './support.ts'

const MAX_TARBALL_BYTES = 3_000_000
const SHIPPED =
  /^(package\.json|README\.md|LICENSE|build\/[\w-]+\.js|out\/NOTICES\.txt|out\/main\/package\.json|out\/(main|preload|renderer)\/.+\.(c?js|css|html|png|svg))$/

// The real home, for npm's cache, which `npm ci` has filled.
const npm = (...args) =>
  outputOf('npm', [...args, '--prefer-offline', '--no-audit'], {
    env: { ...process.env, CODEX_LAYERS_OUT: undefined },
  })
const withElectron = () => ({ ELECTRON_OVERRIDE_DIST_PATH: dirname(installedElectron()) })

/** A repository of the checkout as it is now, committed or not. */
async function gitUrl({ root: folder }) {
  const repository = join(folder, 'source.git')
  const identity = ['-c', 'user.name=test', '-c', 'user.email=test@example.invalid']
  const git = (...args) =>
    outputOf('git', [...identity, '--git-dir', repository, '--work-tree', root, ...args])
  await outputOf('git', ['init', '--bare', repository])
  await git('add', '--all')
  await git('commit', '--no-gpg-sign', '--no-verify', '--message', 'All')
  return `git+file://${repository}`
}

test('a git URL installs into a project', async ({ world }) => {
  const { scratch } = world.user
  const prefix = join(scratch.root, 'my tools')
  await npm('install', '--prefix', prefix, await gitUrl(scratch))
  await expectMainJob(join(prefix, 'node_modules/.bin/codex-layers'), world, withElectron())
})

test('a global install from git refuses to end as a dead link', async ({ world }) => {
  const { scratch } = world.user
  await expect(
    npm('install', '--global', '--prefix', join(scratch.root, 'global'), await gitUrl(scratch)),
  ).rejects.toThrow('Add --install-links')
})

test('the tarball holds only what is used, and installs globally', async ({ world }) => {
  const { scratch } = world.user
  const [{ filename, size, files }] = JSON.parse(
    await npm('pack', '--json', '--pack-destination', scratch.root),
  )
  expect(files.map(({ path }) => path).filter((path) => !SHIPPED.test(path))).toEqual([])
  expect(size).toBeLessThan(MAX_TARBALL_BYTES)

  const prefix = join(scratch.root, 'my tools')
  await npm('install', '--global', '--prefix', prefix, join(scratch.root, filename))
  const installed = join(prefix, 'lib/node_modules/codex-prompt-layers')
  const read = (path) => readFileSync(join(installed, path), 'utf8')
  const namesTheCheckout = ({ path }) => read(path).includes(`${root}/`)
  expect(files.filter(namesTheCheckout)).toEqual([])
  // Of the command, of a worker alone, and of the page.
  for (const name of ['commander', 'gpt-tokenizer', 'x11', 'svelte'])
    expect(read('out/NOTICES.txt')).toMatch(new RegExp(`^${name} \\d.*\n\n[^=]*Copyright`, 'm'))

  const command = join(prefix, 'bin/codex-layers')
  await expectMainJob(command, world, withElectron())
  await expectBrowserInstead(command, world.user)
})

test('the lockfile names no registry', () => {
  expect(readFileSync(join(root, 'package-lock.json'), 'utf8')).not.toContain('"resolved":')
})
