/** What must hold with any release of Codex. A check throws, or gives a few words on what it saw. */
import assert from 'node:assert/strict'
import { execFile } from 'node:child_process'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { promisify } from 'node:util'
import { placeOfVersion } from '../../main/codex/versions.ts'
import { runCommand } from '../endurance/support.ts'
import { plantCanaries } from '../support/canaries.ts'
import { codexBinaries } from '../support/codex.ts'
import { hooksJson } from '../support/hooks.ts'
import { realRequest, startUpstream } from '../support/real-request.ts'
import { createScratch, skill, snapshotOf } from '../support/scratch.ts'
import { startMockUpstream } from '../support/upstream.ts'

const CONFIG = '# Mine.\r\nproject_doc_max_bytes = 40\r\n'
const FILES = {
  'home/.codex/config.toml': CONFIG,
  'home/.codex/AGENTS.md': 'Global rules.\n',
  'home/.codex/skills/tides/SKILL.md': skill('tides'),
  'home/.codex/skills/broken/SKILL.md': 'No frontmatter.\n',
  'home/.codex/hooks.json': hooksJson({ SessionStart: { command: 'true' } }),
  'project/AGENTS.md': 'Project rules, which run on past the cap of forty bytes.\n',
  'layer.md': 'Answer in 한국어.',
}

/** The command gave no figure, and said why. */
export class Declined extends Error {}

/** `work` gets a scratch user, and a function that gives a command's JSON. */
const check = (work) => async (release) => {
  const user = createScratch(FILES)
  const ask = async (...args) => {
    const { status, stdout, stderr } = await runCommand(user, [...args, '--json'], release.codex)
    if (status === 0) return JSON.parse(stdout)
    const isAboutVersion = stderr.includes(`Codex ${release.version}`)
    throw new (isAboutVersion ? Declined : Error)(stderr.trim())
  }
  return work({ ...release, user, ask }).finally(user.remove)
}

/** These take any command for a prompt, and `-c` for a wish to open an editor. */
const isFirstGeneration = (version) => version.startsWith('0.1.')
const textsOf = (layers) => layers.map(([, text]) => text)
const bytesOf = (layers) => Buffer.byteLength(textsOf(layers).join(''))

/** A change is never declined: it must work with any Codex, or none. */
const unlessDeclined = (error) => assert.fail(error.message)

const differential = (load) =>
  check(async ({ codex, cases, ask }) => {
    // A Codex that is not measured is not predicted for either.
    await ask('stack')
    const { runCase } = await load()
    const mismatches = []
    for (let seed = 1; seed <= cases; seed++) {
      const mismatch = await runCase(seed, codex).catch((error) => error.message)
      if (mismatch !== null) mismatches.push(`seed ${seed}: ${mismatch}`)
    }
    assert.ok(mismatches.length === 0, `${mismatches.length} of ${cases}; ${mismatches[0]}`)
    return `${cases} cases`
  })

export const CHECKS = {
  contained: check(async ({ codex, user, version }) => {
    const tripwire = await startUpstream()
    try {
      // An old release cannot list hooks, so cannot say what to trust.
      const lister = placeOfVersion(version) === 'older' ? codexBinaries.current : codex
      const { ran, forget } = await plantCanaries(user, tripwire, lister)
      forget()
      tripwire.seen.length = 0
      const files = () => [snapshotOf(user.home), snapshotOf(user.project)]
      const before = files()
      const looks = [
        'doctor',
        'stack',
        'skills',
        'hooks',
        'audit --confirm',
        'set apps off --dry-run',
      ]
      for (const look of looks) await runCommand(user, look.split(' '), codex)
      assert.deepEqual([...ran(), ...tripwire.seen], [])
      assert.deepEqual(files(), before)
    } finally {
      tripwire.close()
    }
  }),

  doctor: check(async ({ ask, version }) => {
    const { codex, findings } = await ask('doctor')
    assert.equal(codex.version, version)
    const expected = placeOfVersion(version) === 'supported' ? [] : ['codex-unsupported']
    assert.deepEqual(
      findings.map(({ id }) => id),
      expected,
    )
  }),

  stack: check(async ({ ask, codex, user }) => {
    const { layers, totalBytes } = await ask('stack')
    const real = await realRequest(codex, user)
    assert.deepEqual(
      layers.map(({ text }) => text),
      textsOf(real),
    )
    assert.equal(totalBytes, bytesOf(real))
    assert.ok(!layers.some(({ id }) => id.startsWith('unlabelled')), 'A layer has no label')
    return `${totalBytes} bytes`
  }),

  changes: check(async ({ ask, codex, user, version }) => {
    const config = () => readFileSync(user.configPath, 'utf8')
    await ask('set', 'permissions', 'off').catch(unlessDeclined)
    assert.equal(config(), `${CONFIG}include_permissions_instructions = false\r\n`)
    await ask('undo').catch(unlessDeclined)
    assert.equal(config(), CONFIG)
    const file = join(user.root, 'layer.md')
    await ask('layer', 'add', '--title', 'Mine', '--file', file).catch(unlessDeclined)
    assert.ok(config().includes(FILES['layer.md']))
    if (placeOfVersion(version) !== 'older')
      assert.ok(textsOf(await realRequest(codex, user)).includes(FILES['layer.md']))
    // Some releases do not start with this key, and only those may have it refused.
    const loads = (...args) =>
      promisify(execFile)(codex, [...args, 'features', 'list'], { env: user.env }).then(
        () => true,
        () => false,
      )
    const isFatal =
      !isFirstGeneration(version) && (await loads()) && !(await loads('-c', 'agents.enabled=false'))
    const refusal = await ask('set', 'agents', 'off').then(() => null, String)
    assert.equal(refusal !== null, isFatal, refusal ?? 'A fatal key was written')
    return refusal
  }),

  audit: check(async ({ ask, user }) => {
    // Only some releases take a fallback that is a path.
    user.write({
      'home/.codex/config.toml': `${CONFIG}project_doc_fallback_filenames = ["docs/RULES.md"]`,
      'project/AGENTS.md': 'Root rules.',
      'project/a/docs/RULES.md': 'By a path.',
      'project/a/b/AGENTS.md': FILES['project/AGENTS.md'],
    })
    const { folders, findings } = await ask('audit', '--confirm')
    const { files } = folders.find(({ path }) => path === 'a/b')
    assert.equal(
      files.reduce((sum, file) => sum + file.deliveredBytes, 0),
      40,
    )
    assert.ok(!findings.some(({ rule }) => rule === 'codex-disagrees'), 'Codex disagrees')
    return `${files.length} files`
  }),

  skills: check(async ({ ask, codex, user }) => {
    const { skills, problem } = await ask('skills')
    if (problem) throw new Declined(problem.message)
    const sent = textsOf(await realRequest(codex, user)).join('')
    assert.ok(skills.length >= 2)
    for (const { name, status } of skills) {
      const isListed = ['full', 'shortened', 'name-only'].includes(status)
      assert.equal(sent.includes(`\n- ${name}:`), isListed, `${name} is not ${status}`)
    }
  }),

  hooks: check(async ({ ask }) => {
    const { hooks } = await ask('hooks')
    assert.deepEqual(
      hooks.map(({ event, trust }) => [event, trust]),
      [['SessionStart', 'untrusted']],
    )
  }),

  trim: check(async ({ ask, codex, user }) => {
    const { plan } = await ask('trim')
    const before = bytesOf(await realRequest(codex, user))
    await ask('trim', '--apply')
    assert.equal(plan.savedBytes, before - bytesOf(await realRequest(codex, user)))
    return `${plan.savedBytes} bytes saved`
  }),

  sessions: check(async ({ ask, codex, user, version }) => {
    if (isFirstGeneration(version)) throw new Declined('It has no exec command to write a session.')
    const upstream = await startMockUpstream({ answer: () => ({ usage: [1234, 567] }) })
    const provider = `{name="Mock",base_url="${upstream.url}",wire_api="responses"}`
    const args = ['-c', 'model_provider="mock"', '-c', `model_providers.mock=${provider}`]
    const run = promisify(execFile)(codex, ['exec', '--skip-git-repo-check', ...args, 'Hello'], {
      cwd: user.project,
      env: user.env,
      timeout: 30_000,
    })
    run.child.stdin.end()
    await run.finally(upstream.close)
    const { sessions } = await ask('sessions')
    if (sessions[0]?.requests === 0) throw new Declined('The session records no token use.')
    assert.deepEqual(
      sessions.map((one) => [one.inputTokens, one.cachedTokens]),
      [[1234, 567]],
    )
  }),

  'agents-md': differential(() => import('./agents-md.ts')),
  catalogs: differential(() => import('./skills.ts')),
}
