// npm run versions -- [--cases N] VERSION...: the built command against other releases of Codex.
import { execFileSync } from 'node:child_process'
import { existsSync } from 'node:fs'
import { homedir } from 'node:os'
import { join } from 'node:path'
import { parseArgs } from 'node:util'
import { nativeBinaryOf } from '../../main/codex/npm-package.ts'
import { placeOfVersion } from '../../main/codex/versions.ts'
import { runOffline } from '../support/offline.ts'
import { CHECKS, Declined } from './version-checks.ts'

const { values, positionals: versions } = parseArgs({
  options: {
    cases: { type: 'string', default: '30' },
    only: { type: 'string', multiple: true, default: Object.keys(CHECKS) },
    into: { type: 'string', default: join(homedir(), '.cache/codex-layers-versions') },
  },
  allowPositionals: true,
})
const cases = Number(values.cases)
const isVersion = (text) => /^\d+\.\d+\.\d+(-[\w.]+)?$/.test(text)
const isCheck = (name) => name in CHECKS
if (!(
  versions.length > 0 &&
  versions.every(isVersion) &&
  values.only.every(isCheck) &&
  cases > 0
)) {
  console.error(
    `Usage: npm run versions -- [--cases N] [--into FOLDER] [--only ${Object.keys(CHECKS).join('|')}] VERSION...`,
  )
  process.exit(2)
}

const packageOf = (version) => join(values.into, version, 'node_modules/@openai/codex')

function install() {
  for (const version of versions.filter((version) => !existsSync(packageOf(version)))) {
    const options = ['--prefix', join(values.into, version), '--ignore-scripts', '--no-audit']
    execFileSync('npm', ['install', ...options, `@openai/codex@${version}`], { stdio: [0, 2, 2] })
  }
}

/** Only a release outside the supported range may be declined. None may get a wrong answer. */
async function run() {
  for (const version of versions) {
    const folder = packageOf(version)
    const codex = nativeBinaryOf(folder) ?? join(folder, '../../.bin/codex')
    const place = placeOfVersion(version)
    console.log(`Codex ${version} (${place})`)
    for (const name of values.only) {
      const outcome = await CHECKS[name]({ codex, version, cases }).then(
        (detail) => `ok${detail ? `: ${detail}` : ''}`,
        (error) => {
          const isAllowed = error instanceof Declined && place !== 'supported'
          if (!isAllowed) process.exitCode = 1
          return `${isAllowed ? 'declined' : 'FAILED'}: ${error.message.slice(0, 1500)}`
        },
      )
      console.log(`  ${name.padEnd(12)}${outcome}`)
    }
  }
}

await runOffline(install, run)
