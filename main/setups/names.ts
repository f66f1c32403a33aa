import { Failure } from '../platform/failure.ts'

const MAX_NAME_CHARACTERS = 60

export function cleanName(typed: string): string {
  const name = typed.trim().normalize()
  const isSound =
    /[^\p{Default_Ignorable_Code_Point}\s]/u.test(name) &&
    Array.from(name).length <= MAX_NAME_CHARACTERS &&
    !/[\p{Cc}\p{Cs}\p{Bidi_Control}\p{Zl}\p{Zp}]/u.test(name)
  if (isSound) return name
  throw new Failure(
    'invalid-name',
    `A setup's name is one line of 1 to ${MAX_NAME_CHARACTERS} characters, with no control characters.`,
  )
}

/** Going through upper case also joins ß with ss, and σ with ς. */
export function foldName(name: string): string {
  return name.trim().toLowerCase().toUpperCase().toLowerCase().normalize()
}

export function named<Item extends { name: string }>(setups: readonly Item[], name: string): Item {
  const found = setups.find((setup) => foldName(setup.name) === foldName(name))
  if (found) return found
  const names = setups.map((setup) => setup.name).join(', ')
  const next = names ? `Choose from: ${names}` : 'Save one first'
  throw new Failure('no-such-setup', `There is no setup “${name}”. ${next}.`)
}

export function assertNameIsFree(setups: readonly { name: string }[], name: string): void {
  const holder = setups.find((setup) => foldName(setup.name) === foldName(name))
  if (!holder) return
  throw new Failure(
    'name-taken',
    `There is a setup “${holder.name}” already. Choose another name, or replace it.`,
  )
}

/** Codex takes only these characters after `-p`. */
export function profileNameFor(setupName: string, typed: string | undefined): string {
  const name = typed ?? setupName.toLowerCase().replaceAll(' ', '-')
  if (/^\w[\w-]{0,63}$/.test(name)) return name
  throw new Failure(
    'invalid-name',
    `“${name}” cannot name a profile. Give one of up to 64 letters from a to z, digits, "-" and "_".`,
  )
}
