import * as z from 'zod/mini'

const MAX_PATH_LENGTH = 4096
const MAX_NAME_LENGTH = 200

const path = z.string().check(z.minLength(1), z.maxLength(MAX_PATH_LENGTH), z.regex(/^[^\0]*$/))
const name = z.string().check(z.minLength(1), z.maxLength(MAX_NAME_LENGTH), z.regex(/^\P{Cc}*$/u))
const id = z.int().check(z.positive())
const nothing = z.strictObject({})

const target = z.strictObject({
  project: z.nullable(path),
  model: z.nullable(name),
  profile: z.nullable(name),
})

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
    target,
    id: name,
    value: z.enum(['on', 'off', 'default']),
    /** The revision of config.toml that the user was looking at. */
    revision: z.optional(name),
    dryRun: z.optional(z.boolean()),
  }),
  'history.list': z.strictObject({ limit: id.check(z.maximum(10_000)), before: z.optional(id) }),
  'history.entry': z.strictObject({ id }),
  'history.undo': z.strictObject({ id: z.optional(id), dryRun: z.optional(z.boolean()) }),
  'journal.read': nothing,
  'journal.recover': nothing,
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
