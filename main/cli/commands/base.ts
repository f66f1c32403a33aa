import type { Bases, Variant } from '../../api/types.ts'
import { diffProse } from '../../changes/diff.ts'
import { Failure } from '../../platform/failure.ts'
import { figure } from '../../platform/figure.ts'
import { oneLine } from '../../platform/one-line.ts'
import { redact } from '../../platform/redact.ts'
import { targetOf, withApp, type Call } from '../invocation.ts'
import { print, printText } from '../output.ts'
import { colouredDiff, printable, table } from '../terminal.ts'
import {
  confirmDelete,
  describeReplacements,
  pick,
  printChange,
  readInput,
  requestOf,
  saveEdit,
  warningsFor,
  type WritingOptions,
} from '../writing.ts'

const CAUTION =
  "A variant replaces Codex's base instructions; it does not add to them. To add, use a layer."

export function list(options: WritingOptions, dir?: string): Promise<void> {
  return withApp(options, async (call) => {
    const [bases, all] = await Promise.all([
      call('bases.read', {}),
      call('replacements.read', { target: targetOf(options, dir) }),
    ])
    const variants = await Promise.all(
      bases.variants.map(async (variant) => ({
        ...variant,
        // Without Codex there is nothing to compare with.
        hasCodexChanged: (await call('base.update', { id: variant.id }).catch(() => null)) !== null,
      })),
    )
    const replacements = all.filter(({ key }) => key === 'model_instructions_file')
    print(options, { ...bases, variants, replacements }, () =>
      [
        describe(bases),
        ...variants.flatMap(({ id, hasCodexChanged }) =>
          hasCodexChanged
            ? `Codex's own prompt has changed since ${id} was started from it. See "base diff ${id} --update".`
            : [],
        ),
        ...describeReplacements(replacements, 'model_instructions_file'),
      ].join('\n'),
    )
  })
}

function describe({ choice, variants }: Bases): string {
  const chosen = choice.kind === 'variant' ? choice.id : choice.kind
  const rows = [
    ['default', "Codex's own base prompt"],
    ...variants.map(({ id, title, tokens, bytes, problem }) => [
      id,
      redact(title),
      figure(tokens),
      figure(bytes),
      problem ?? '',
    ]),
  ].map((row) => [row[0] === chosen ? '*' : '', ...row])
  const columns = [
    { title: '' },
    { title: 'Id' },
    { title: 'Title' },
    { title: 'Tokens', alignRight: true },
    { title: 'Bytes', alignRight: true },
    { title: '' },
  ]
  const lines = [table(columns, rows)]
  if (choice.kind === 'foreign')
    lines.push(
      oneLine(`model_instructions_file points at ${choice.path}. See "codex-layers base import".`),
    )
  if (choice.kind === 'missing')
    lines.push(
      oneLine(
        `${choice.path} is gone, so Codex does not start. Run "codex-layers base use default".`,
      ),
    )
  if (choice.kind === 'unreadable') lines.push(oneLine(choice.explanation))
  return lines.join('\n')
}

async function variantOf(call: Call, wanted: string): Promise<Variant> {
  return pick((await call('bases.read', {})).variants, wanted, 'variant')
}

export function show(options: WritingOptions, wanted = 'default'): Promise<void> {
  return withApp(options, async (call) => {
    const shown =
      wanted === 'default'
        ? await call('base.own', { target: requestOf(options).target })
        : await variantOf(call, wanted)
    if ('problem' in shown && shown.problem) throw new Failure('could-not-be-read', shown.problem)
    printText(options, shown, 'body' in shown ? shown.body : shown.text)
  })
}

export function diff(
  options: WritingOptions & { update?: boolean },
  wanted: string,
): Promise<void> {
  return withApp(options, async (call) => {
    const variant = await variantOf(call, wanted)
    let text: string
    if (options.update) {
      const update = await call('base.update', { id: variant.id })
      text = update
        ? diffProse(
            `Codex ${update.then.codexVersion}`,
            `Codex ${update.now.codexVersion}`,
            update.then.text,
            update.now.text,
          )
        : ''
    } else {
      const own = await call('base.own', { target: requestOf(options).target })
      text = diffProse(`Codex's own for ${own.model}`, variant.path, own.text, variant.body)
    }
    print(options, { diff: text }, () => (text ? colouredDiff(text) : 'No difference.'))
  })
}

export function acknowledge(options: WritingOptions, wanted: string): Promise<void> {
  return withApp(options, async (call) => {
    const { id } = await variantOf(call, wanted)
    await call('base.acknowledge', { id })
    print(options, { id }, () => "From now on it is compared with Codex's present prompt.")
  })
}

export function add(
  options: WritingOptions & { title: string; fromCodex?: boolean; use?: boolean },
): Promise<void> {
  return withApp(options, async (call) => {
    const request = requestOf(options)
    const own = options.fromCodex ? await call('base.own', { target: request.target }) : null
    const body = options.file === undefined ? own?.text : await readInput(options.file)
    if (body === undefined) throw new Failure('bad-input', 'Give --file or --from-codex.')
    const changed = await call('base.add', {
      ...request,
      title: options.title,
      body,
      use: options.use ?? false,
      fromModel: own?.model ?? null,
    })
    printChange(options, changed, {
      remarks: [CAUTION],
      warnings: await warningsFor(call, 'variant', body, options),
    })
  })
}

export function edit(options: WritingOptions, wanted: string): Promise<void> {
  return withApp(options, async (call) =>
    saveEdit(call, 'variant', await variantOf(call, wanted), options),
  )
}

export function use(options: WritingOptions, wanted: string): Promise<void> {
  return withApp(options, async (call) => {
    const id = wanted === 'default' ? null : (await variantOf(call, wanted)).id
    printChange(options, await call('base.use', { ...requestOf(options), id }), {
      remarks: id ? [CAUTION] : [],
    })
  })
}

export function remove(options: WritingOptions, wanted: string): Promise<void> {
  return withApp(options, async (call) => {
    const { id, title } = await variantOf(call, wanted)
    await confirmDelete(title, options)
    printChange(options, await call('base.delete', { ...requestOf(options), id }))
  })
}

export function importBase(options: WritingOptions): Promise<void> {
  return withApp(options, async (call) => {
    const preview = await call('base.previewImport', { title: options.title })
    const { title, bodyBytes, serializedBytes } = preview
    if (options.yes || options.dryRun) {
      const changed = await call('base.import', {
        ...requestOf(options),
        title,
        hash: options.hash ?? preview.hash,
      })
      printChange(options, changed, { bodyBytes, serializedBytes })
      return
    }
    const shown = { ...preview, body: redact(preview.body), serialized: redact(preview.serialized) }
    print(options, { ...shown, changeId: null }, ({ serialized, sourcePath, hash }) =>
      [
        printable(serialized),
        '',
        oneLine(
          `From ${sourcePath}: ${figure(bodyBytes)} bytes of body, ${figure(serializedBytes)} with its heading.`,
        ),
        `Not written. To import this, add --yes, or --yes --hash ${hash}`,
      ].join('\n'),
    )
  })
}
