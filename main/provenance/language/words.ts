/** Text as a run of hashed words, blind to case, accents, punctuation, wrapping and endings. */

const SEPARATOR = 1
const LETTER = 2
/** Of a script that is compared character by character, having no spaces or long compounds. */
const DENSE = 3
const MARK = 4

const STEM_LETTERS = 5
const DENSE_SCRIPTS: readonly (readonly [RegExp, number])[] = [
  [/\p{sc=Han}/u, 0.5],
  [/\p{sc=Hangul}/u, 0.4],
  [/[\p{sc=Hiragana}\p{sc=Katakana}ー]/u, 0.3],
  [/[\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]/u, 0.25],
]
const ARTICLES = new Set(['a', 'an', 'the'].map((word) => [...word].reduce(mixLetter, 0)))

// By UTF-16 unit, filled in as each is first met.
const kinds = new Uint8Array(0x10000)
const folded = new Uint16Array(0x10000)

export function mix(hash: number, value: number): number {
  return Math.imul(hash ^ value, 0x01000193) ^ (hash >>> 15)
}

function mixLetter(hash: number, letter: string): number {
  return mix(hash, letter.charCodeAt(0))
}

/** How much of a word one character of a dense script is; undefined for any other. */
export function denseWeight(character: string): number | undefined {
  if (character < '\u0e00') return undefined
  return DENSE_SCRIPTS.find(([script]) => script.test(character))?.[1]
}

function learn(code: number): number {
  const character = String.fromCharCode(code)
  let kind = denseWeight(character) ? DENSE : LETTER
  if (/\p{M}/u.test(character)) kind = MARK
  else if (!/[\p{L}\p{N}]/u.test(character)) kind = SEPARATOR
  folded[code] = kind === LETTER ? character.normalize('NFKD').toLowerCase().charCodeAt(0) : code
  return (kinds[code] = kind)
}

/** Written as a loop over code units because whole sessions pass through it. */
export function eachWord(
  text: string,
  visit: (hash: number, from: number, to: number) => void,
): void {
  let hash = 0
  let letters = 0
  let from = 0
  for (let at = 0; at <= text.length; at++) {
    const code = at < text.length ? text.charCodeAt(at) : 32
    const kind = kinds[code] || learn(code)
    if (kind === LETTER) {
      if (letters === 0) from = at
      if (letters++ < STEM_LETTERS) hash = mix(hash, folded[code]!)
    } else if (kind !== MARK) {
      if (letters > 3 || (letters > 0 && !ARTICLES.has(hash))) visit(hash, from, at)
      hash = letters = 0
      if (kind === DENSE) visit(code, at, at + 1)
    }
  }
}
