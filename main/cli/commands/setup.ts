import { writeFile } from 'node:fs/promises'
import { resolve } from 'node:path'
import type { Setup, Setups, Target } from '../../api/types.ts'
import { errorCode, errorMessage, Failure } from '../../platform/failure.ts'
import { sha256 } from '../../platform/hash.ts'
import { oneLine } from '../../platform/one-line.ts'
import { redact } from '../../platform/redact.ts'
import { assertNameIsFree, cleanName, named } from '../../setups/names.ts'
import {
  targetOf,
  withApp,
  type Call,
  type TargetOptions,
  type WriteOptions,
} from '../invocation.ts'
import { describeWritten, print, printText } from '../output.ts'
import { askYesOrNo } from '../terminal.ts'
import { placeWarnings, printChange, readInput } from '../writing.ts'
import {
  describeComparison,
  describeImport,
  describeSetup,
  describeSetups,
} from '../reports/setup.ts'

interface Options extends TargetOptions, WriteOptions {
  readonly dir?: string
  readonly replace?: boolean
  readonly yes?: boolean
}

function targetIn(options: Options): Target {
  return targetOf({ ...options, global: options.dir === undefined }, options.dir)
}

async function setupOf(call: Call, name: string): Promise<Setup> {
  return named((await call('setups.read', {})).setups, name)
}

/** Changes the list of setups, which is no file of the user's and so has no diff. */
async function changeList(
  options: Options,
  call: Call,
  summary: string,
  change: () => Promise<Setups>,
): Promise<void> {
  const setups = await (options.dryRun ? call('setups.read', {}) : change())
  const outcome = options.dryRun ? 'Not written (dry run).' : 'Done.'
  print(options, { summary, ...setups }, () => `${oneLine(summary)}\n${outcome}`)
}

export function list(options: Options): Promise<void> {
  return withApp(options, async (call) => {
    print(options, await call('setups.read', {}), describeSetups)
  })
}

export function show(options: Options, name: string): Promise<void> {
  return withApp(options, async (call) => print(options, await setupOf(call, name), describeSetup))
}

export function save(options: Options, typed: string): Promise<void> {
  const name = cleanName(typed)
  return withApp(options, async (call) => {
    if (!options.replace) assertNameIsFree((await call('setups.read', {})).setups, name)
    await changeList(options, call, `Save the live state as “${name}”`, () =>
      call('setup.save', { name, replace: options.replace }),
    )
  })
}

export function rename(options: Options, wanted: string, typed: string): Promise<void> {
  const to = cleanName(typed)
  return withApp(options, async (call) => {
    const { setups } = await call('setups.read', {})
    const { name } = named(setups, wanted)
    assertNameIsFree(
      setups.filter((setup) => setup.name !== name),
      to,
    )
    await changeList(options, call, `Rename “${name}” to “${to}”`, () =>
      call('setup.rename', { name, to }),
    )
  })
}

export function remove(options: Options, wanted: string): Promise<void> {
  return withApp(options, async (call) => {
    const { name } = await setupOf(call, wanted)
    await changeList(options, call, `Delete the setup “${name}”`, async () => {
      const question = `Delete "${oneLine(name)}" for good?`
      if (options.yes || (process.stdin.isTTY && (await askYesOrNo(question))))
        return call('setup.delete', { name })
      throw new Failure('not-confirmed', 'Nothing was deleted. This cannot be undone: add --yes.')
    })
  })
}

export function use(options: Options, name: string): Promise<void> {
  return withApp(options, async (call) => {
    const request = { target: targetIn(options), dryRun: options.dryRun, name }
    printChange(options, await call('setup.use', request))
  })
}

export function diff(options: Options, name: string, other?: string): Promise<void> {
  return withApp(options, async (call) => {
    const [before, after] = other === undefined ? [null, name] : [name, other]
    print(
      options,
      await call('setup.compare', { target: targetIn(options), before, after }),
      (found) => describeComparison(found, [before ?? 'Live', after]),
    )
  })
}

export function write(
  options: Options & { profileName?: string; project?: string | true },
  name: string,
): Promise<void> {
  const { project, profileName: profile, dryRun } = options
  if (project === undefined && profile === undefined)
    throw new Failure('bad-input', 'Give --profile-name NAME or --project.')
  const target = targetIn({ ...options, dir: project === true ? '.' : project })
  return withApp(options, async (call) => {
    const to = project === undefined ? 'profile' : 'project'
    print(options, await call('setup.write', { target, dryRun, name, to, profile }), (written) => {
      const ignored = [...Map.groupBy(written.ignored, ({ why }) => why)].map(
        ([why, keys]) => `No effect: ${keys.map(({ key }) => key).join(', ')}. ${why}`,
      )
      const remarks = [...ignored, ...written.notes].map(oneLine)
      return [describeWritten(written, options), ...remarks].join('\n')
    })
  })
}

export function exportSetup(options: Options & { out?: string }, name: string): Promise<void> {
  return withApp(options, async (call) => {
    const { text } = await call('setup.export', { name })
    if (options.out === undefined) return printText(options, JSON.parse(text), text)
    const path = resolve(options.out)
    try {
      if (!options.dryRun) await writeFile(path, text, { flag: 'wx' })
    } catch (error) {
      if (errorCode(error) === 'EEXIST')
        throw new Failure('file-exists', `${path} exists already. Choose another name.`)
      throw new Failure('unwritable', `Cannot write ${path} (${errorMessage(error)}).`)
    }
    print(options, { path }, () => (options.dryRun ? 'Not written (dry run).' : oneLine(path)))
  })
}

export function importSetup(
  options: Options & { name?: string; hash?: string },
  file: string,
): Promise<void> {
  return withApp(options, async (call) => {
    const text = await readInput(file)
    const hash = sha256(text)
    if ((options.hash ?? hash) !== hash)
      throw new Failure('stale', 'The file changed since the preview. Look at it again.')
    const preview = await call('setup.previewImport', { target: targetIn(options), text })
    const name = cleanName(options.name ?? preview.name)
    const isSaved = options.yes === true && !options.dryRun
    if (isSaved) await call('setup.import', { text, name, replace: options.replace })
    const texts = preview.texts.map((one) => ({
      ...one,
      body: redact(one.body),
      warnings: placeWarnings(one, one.body),
    }))
    const outcome = isSaved
      ? `Saved as “${oneLine(name)}”. Codex is unchanged until you use it.`
      : `Not saved. To import this, add --yes, or --yes --hash ${hash}`
    print(
      options,
      { ...preview, name, texts, hash, isSaved },
      () => `${describeImport(preview)}\n\n${outcome}`,
    )
  })
}
