/** The inputs that many calls share. */
import * as z from 'zod/mini'

export const MAX_PATH_LENGTH = 4096
const MAX_NAME_LENGTH = 200
/** Well past what can be saved, so that too long a text gets its own error and keeps its draft. */
const MAX_TEXT_LENGTH = 2_000_000

export const path = z
  .string()
  .check(z.minLength(1), z.maxLength(MAX_PATH_LENGTH), z.regex(/^[^\0]*$/))
export const name = z
  .string()
  .check(z.minLength(1), z.maxLength(MAX_NAME_LENGTH), z.regex(/^\P{Cc}*$/u))
export const id = z.int().check(z.positive())
export const nothing = z.strictObject({})

export const target = z.strictObject({
  project: z.nullable(path),
  model: z.nullable(name),
  profile: z.nullable(name),
})

export const text = z.string().check(z.maxLength(MAX_TEXT_LENGTH))
/** A write to the prompt. `target` is where its effect is measured. */
export const change = { target, dryRun: z.optional(z.boolean()) }
