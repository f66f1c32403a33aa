import * as z from 'zod/mini'
import { auditCalls } from './calls/audit.ts'
import { change, id, MAX_PATH_LENGTH, name, nothing, path, target, text } from './calls/fields.ts'
import { hooksCalls } from './calls/hooks.ts'
import { installationCalls } from './calls/installation.ts'
import { provenanceCalls } from './calls/provenance.ts'
import { seenCalls } from './calls/seen.ts'
import { sessionsCalls } from './calls/sessions.ts'
import { setupsCalls } from './calls/setups.ts'
import { paletteCalls } from './calls/palette.ts'
import { trimCalls } from './calls/trim.ts'
import { proxyCalls } from './calls/proxy.ts'
import { skillsCalls } from './calls/skills.ts'

const writing = { title: text, body: text }
const draftKey = { kind: z.enum(['layer', 'variant']), key: name }

/** Every call that the window, the browser and the command line can make, with its input. */
export const contract = {
  'stack.read': z.strictObject({
    target,
    /**
     * `last`: whatever was measured last, at once, perhaps outdated or nothing.
     * `current`: cached when no input has changed, else measured. `fresh`: measured anew.
     */
    accept: z.enum(['last', 'current', 'fresh']),
    startMcp: z.optional(z.boolean()),
  }),
  'stack.watch': z.strictObject({ target }),
  'features.read': z.strictObject({ target }),
  'toggle.effect': z.strictObject({ target, id: name }),
  'toggle.set': z.strictObject({
    ...change,
    id: name,
    value: z.enum(['on', 'off', 'default']),
    /** The revision of config.toml that the user was looking at. */
    revision: z.optional(name),
  }),

  'layers.read': nothing,
  'layers.presets': nothing,
  'layers.toMarkdown': nothing,
  /** Parses only; `layers.add` saves. */
  'layers.fromMarkdown': z.strictObject({ files: z.array(z.strictObject({ name: path, text })) }),
  /** `at` is an index; without it they go last. With `id`, a deleted layer comes back. */
  'layers.add': z.strictObject({
    ...change,
    layers: z.array(z.strictObject({ ...writing, enabled: z.boolean(), id: z.optional(name) })),
    at: z.optional(z.int().check(z.nonnegative())),
  }),
  'layer.edit': z.strictObject({ ...change, ...writing, id: name, revision: name }),
  'layer.enable': z.strictObject({ ...change, id: name, enabled: z.boolean() }),
  'layer.move': z.strictObject({ ...change, id: name, to: z.int().check(z.nonnegative()) }),
  'layer.delete': z.strictObject({ ...change, id: name }),
  'layer.previewImport': z.strictObject({ title: z.optional(text) }),
  'layer.import': z.strictObject({ ...change, title: text, hash: name }),
  'repair.preview': nothing,
  'repair.apply': z.strictObject({
    ...change,
    choice: z.enum(['keep-config', 'keep-layers', 'keep-both', 'recover']),
    hash: name,
  }),

  'bases.read': nothing,
  'base.own': z.strictObject({ target }),
  'base.update': z.strictObject({ id: name }),
  /** `fromModel` records that it starts from that model's own prompt. */
  'base.add': z.strictObject({
    ...change,
    ...writing,
    use: z.boolean(),
    fromModel: z.nullable(name),
  }),
  'base.edit': z.strictObject({ ...change, ...writing, id: name, revision: name }),
  /** Null chooses Codex's own prompt. */
  'base.use': z.strictObject({ ...change, id: z.nullable(name) }),
  'base.delete': z.strictObject({ ...change, id: name }),
  /** Takes Codex's present prompt as the one that this variant has been compared with. */
  'base.acknowledge': z.strictObject({ id: name }),
  'base.previewImport': z.strictObject({ title: z.optional(text) }),
  'base.import': z.strictObject({ ...change, title: text, hash: name }),

  'replacements.read': z.strictObject({ target }),
  'text.check': z.strictObject({ target, kind: draftKey.kind, body: text }),
  'drafts.read': nothing,
  'draft.keep': z.strictObject({
    ...draftKey,
    ...writing,
    revision: z.nullable(name),
    fromModel: z.nullable(name),
  }),
  'draft.drop': z.strictObject(draftKey),

  ...auditCalls,
  ...skillsCalls,
  ...hooksCalls,
  ...sessionsCalls,
  ...seenCalls,
  ...provenanceCalls,
  ...trimCalls,
  ...paletteCalls,
  ...setupsCalls,
  ...proxyCalls,
  ...installationCalls,

  'reply.piece': z.strictObject({ id }),
  'history.list': z.strictObject({ limit: id.check(z.maximum(10_000)), before: z.optional(id) }),
  'history.entry': z.strictObject({ id }),
  'history.undo': z.strictObject({ id: z.optional(id), dryRun: z.optional(z.boolean()) }),
  'journal.read': nothing,
  'journal.recover': nothing,
  'damage.read': nothing,
  'damage.watch': nothing,
  'damage.dismiss': z.strictObject({ path }),
  'settings.read': nothing,
  'settings.write': z.strictObject({
    codexPath: z.optional(z.nullable(path)),
    theme: z.optional(z.enum(['system', 'light', 'dark'])),
    target: z.optional(target),
  }),
  'codex.read': nothing,
  'folder.suggest': z.strictObject({ typed: z.string().check(z.maxLength(MAX_PATH_LENGTH)) }),
  'folder.choose': nothing,
  'file.reveal': z.strictObject({ path }),
}

export type CallName = keyof typeof contract
export type Input<Name extends CallName> = z.infer<(typeof contract)[Name]>
