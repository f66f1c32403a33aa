import { existsSync } from 'node:fs'
import { mkdir, writeFile } from 'node:fs/promises'
import { basename, resolve } from 'node:path'
import type { Layers, WeighedLayer, Writing } from '../../api/types.ts'
import { errorMessage, Failure } from '../../platform/failure.ts'
import { figure } from '../../platform/figure.ts'
import { oneLine } from '../../platform/one-line.ts'
import { redact } from '../../platform/redact.ts'
import { targetOf, withApp, type Call } from '../invocation.ts'
import { print, printText } from '../output.ts'
import { colouredDiff, printable, table } from '../terminal.ts'
import {
  confirmDelete,
  describeReplacements,
  describeWarnings,
  pick,
  placeWarnings,
  printChange,
  readInput,
  requestOf,
  saveEdit,
  warningsFor,
  type WritingOptions,
} from '../writing.ts'

export function list(options: WritingOptions, dir?: string): Promise<void> {
  return withApp(options, async (call) => {
    const [layers, all] = await Promise.all([
      call('layers.read', {}),
      call('replacements.read', { target: targetOf(options, dir) }),
    ])
    const replacements = all.filter(({ key }) => key === 'developer_instructions')
    print(options, { ...layers, replacements }, () =>
      [...describe(layers), ...describeReplacements(replacements, 'developer_instructions')].join(
        '\n',
      ),
    )
  })
}

function describe({ layers, joined, limits, sync }: Layers): string[] {
  const right = (title: string) => ({ title, alignRight: true })
  const rows = layers.map(({ id, title, enabled, tokens, bytes }, index) => [
    String(index + 1),
    id,
    redact(title),
    enabled ? 'on' : 'off',
    figure(tokens),
    figure(bytes),
  ])
  const lines =
    rows.length === 0
      ? 'explanation' in sync
        ? []
        : ['No custom layers.']
      : [
          table(
            [
              right('#'),
              { title: 'Id' },
              { title: 'Title' },
              { title: '' },
              right('Tokens'),
              right('Bytes'),
            ],
            rows,
          ),
          `Joined: ${figure(joined.tokens)} tokens, ${figure(joined.bytes)} of ${figure(limits.joinedBytes)} bytes.`,
        ]
  if (sync.state === 'foreign')
    lines.push(
      'config.toml has developer_instructions from elsewhere. See "codex-layers layer import".',
    )
  if (sync.state === 'drift')
    lines.push(oneLine(`${sync.title}. ${sync.explanation} See "codex-layers repair".`))
  if (sync.state === 'unreadable') lines.push(oneLine(sync.explanation))
  return lines
}

/** A store that cannot be read must not pass for an empty one. */
async function savedLayers(call: Call): Promise<Layers> {
  const saved = await call('layers.read', {})
  const { layers, sync } = saved
  if (layers.length > 0 || !('explanation' in sync)) return saved
  const next = sync.state === 'drift' ? ' See "codex-layers repair".' : ''
  throw new Failure('needs-repair', sync.explanation + next)
}

async function layerOf(call: Call, wanted: string): Promise<WeighedLayer> {
  return pick((await savedLayers(call)).layers, wanted, 'layer')
}

export function show(options: WritingOptions, id?: string): Promise<void> {
  return withApp(options, async (call) => {
    const shown = id === undefined ? (await savedLayers(call)).joined : await layerOf(call, id)
    printText(options, shown, 'body' in shown ? shown.body : shown.text)
  })
}

export function presets(options: WritingOptions): Promise<void> {
  return withApp(options, async (call) => {
    print(options, { presets: await call('layers.presets', {}) }, ({ presets }) =>
      table(
        [{ title: 'Id' }, { title: 'Title' }, { title: 'Draws on' }],
        presets.map(({ id, title, source }) => [id, title, source]),
      ),
    )
  })
}

export function check(options: WritingOptions & { file: string }): Promise<void> {
  return withApp(options, async (call) => {
    const body = await readInput(options.file)
    const found = await call('text.check', {
      target: requestOf(options).target,
      kind: 'layer',
      body,
    })
    if (found.fault) throw new Failure('invalid-text', found.fault.message)
    print(
      options,
      { bytes: found.bytes, tokens: found.tokens, warnings: placeWarnings(found, body) },
      ({ bytes, tokens, warnings }) =>
        [`${figure(tokens)} tokens, ${figure(bytes)} bytes.`, ...describeWarnings(warnings)].join(
          '\n',
        ),
    )
  })
}

export function add(
  options: WritingOptions & { preset?: string; at?: number; off?: boolean },
): Promise<void> {
  return withApp(options, async (call) => {
    const { title, body } = await startingPoint(call, options)
    const layers = [{ title: options.title ?? title, body, enabled: !options.off }]
    const { ids, ...changed } = await call('layers.add', {
      ...requestOf(options),
      layers,
      at: options.at && options.at - 1,
    })
    const replacements = await call('replacements.read', { target: requestOf(options).target })
    printChange(options, changed, {
      id: ids[0],
      remarks: describeReplacements(replacements, 'developer_instructions'),
      warnings: await warningsFor(call, 'layer', body, options),
    })
  })
}

async function startingPoint(
  call: Call,
  { preset, file, title }: WritingOptions & { preset?: string },
): Promise<Writing> {
  if (preset !== undefined) return pick(await call('layers.presets', {}), preset, 'preset')
  if (file === undefined || title === undefined)
    throw new Failure('bad-input', 'Give --title and --file, or --preset.')
  return { title, body: await readInput(file) }
}

export function edit(options: WritingOptions, wanted: string): Promise<void> {
  return withApp(options, async (call) =>
    saveEdit(call, 'layer', await layerOf(call, wanted), options),
  )
}

function switching(enabled: boolean) {
  return (options: WritingOptions, wanted: string): Promise<void> =>
    withApp(options, async (call) => {
      const { id } = await layerOf(call, wanted)
      printChange(options, await call('layer.enable', { ...requestOf(options), id, enabled }))
    })
}

export const enable = switching(true)
export const disable = switching(false)

export function move(options: WritingOptions, wanted: string, position: number): Promise<void> {
  return withApp(options, async (call) => {
    const { id } = await layerOf(call, wanted)
    printChange(options, await call('layer.move', { ...requestOf(options), id, to: position - 1 }))
  })
}

export function remove(options: WritingOptions, wanted: string): Promise<void> {
  return withApp(options, async (call) => {
    const { id, title } = await layerOf(call, wanted)
    await confirmDelete(title, options)
    printChange(options, await call('layer.delete', { ...requestOf(options), id }))
  })
}

export function importLayers(options: WritingOptions, paths: string[]): Promise<void> {
  return withApp(options, (call) =>
    paths.length > 0 ? importFiles(call, options, paths) : importFromConfig(call, options),
  )
}

async function importFiles(call: Call, options: WritingOptions, paths: string[]): Promise<void> {
  const files = await Promise.all(
    paths.map(async (path) => ({ name: basename(path), text: await readInput(path) })),
  )
  const layers = (await call('layers.fromMarkdown', { files })).map((layer) => ({
    ...layer,
    title: options.title ?? layer.title,
  }))
  const changed = await call('layers.add', { ...requestOf(options), layers })
  const warnings = await Promise.all(
    layers.map(async ({ title, body }) =>
      (await warningsFor(call, 'layer', body, options)).map((warning) => ({
        ...warning,
        message: `${warning.message} (${redact(title)})`,
      })),
    ),
  )
  printChange(options, changed, { warnings: warnings.flat() })
}

async function importFromConfig(call: Call, options: WritingOptions): Promise<void> {
  const preview = await call('layer.previewImport', { title: options.title })
  const warnings = await warningsFor(call, 'layer', preview.body, options)
  if (options.yes) {
    const changed = await call('layer.import', {
      ...requestOf(options),
      title: preview.title,
      hash: options.hash ?? preview.hash,
    })
    printChange(options, changed, { warnings })
    return
  }
  const shown = { ...preview, body: redact(preview.body), warnings, changeId: null }
  print(options, shown, ({ body, diff, hash }) =>
    [
      printable(body),
      '',
      colouredDiff(diff),
      ...describeWarnings(warnings),
      `Not written. To import this, add --yes, or --yes --hash ${hash}`,
    ].join('\n'),
  )
}

export function exportLayers(
  options: WritingOptions & { out: string },
  wanted: string[],
): Promise<void> {
  return withApp(options, async (call) => {
    const { layers } = await savedLayers(call)
    const ids = wanted.map((name) => pick(layers, name, 'layer').id)
    const files = (await call('layers.toMarkdown', {}))
      .filter(({ id }) => ids.length === 0 || ids.includes(id))
      .map(({ name, text }) => ({ path: resolve(options.out, name), text }))
    const taken = files.find(({ path }) => existsSync(path))
    if (taken)
      throw new Failure('file-exists', `${taken.path} exists already. Choose another folder.`)
    try {
      if (!options.dryRun) await mkdir(options.out, { recursive: true })
      for (const { path, text } of options.dryRun ? [] : files)
        await writeFile(path, text, { flag: 'wx' })
    } catch (error) {
      throw new Failure(
        'unwritable',
        `Cannot write to ${resolve(options.out)} (${errorMessage(error)}).`,
      )
    }
    print(
      options,
      { files: files.map(({ path }) => path) },
      ({ files }) => files.map(oneLine).join('\n') || 'No custom layers.',
    )
  })
}
