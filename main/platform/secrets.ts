/** Finds credentials in prose, in code, and inside one-line TOML or JSON strings. */

export interface Secret {
  /** UTF-16 offsets. */
  readonly from: number
  readonly to: number
  /** Such as "a GitHub token". Never holds any of the text. */
  readonly what: string
}

interface Shape {
  readonly what: string
  /** Ends with the secret: its one group, or else the whole match. */
  readonly pattern: RegExp
  readonly confirm?: (value: string) => boolean
}

const STAND_IN =
  /(?<![a-z\d])(?:your|example|placeholder|dummy|fake|redacted|changeme|x{4}x*)(?![a-z\d])|x{8}|0{16}|example|\.\.\.|\*\*\*/i
const STAND_IN_PASSWORD =
  /^(?:[$%<{[(*….]|x+$)|pass|pwd|secret|token|key$|비밀번호|^(?:pw|p|test|dev|user|admin|root|guest|postgres|mysql|redis)$/i

/** A key's own prefix starts a word, or follows an escape such as `\n`. */
function prefixed(what: string, key: RegExp, confirm?: Shape['confirm']): Shape {
  const pattern = new RegExp(String.raw`(?<![A-Za-z\d](?<!\\[nrt]))(?:${key.source})`, 'g')
  return { what, pattern: stackSafe(pattern), confirm }
}

/** On a run of megabytes `x{16,}` overflows the stack, and the equivalent `x{16}x*` does not. */
function stackSafe({ source, flags }: RegExp): RegExp {
  return new RegExp(source.replace(/(\[[^\]]*\]|\\w)\{(\d+),\}/g, '$1{$2}$1*'), flags)
}

// For linear time, nothing that can fail follows an unbounded repeat: `confirm` judges instead.
// Where two shapes start together, the earlier one names the secret.
const SHAPES: readonly Shape[] = [
  prefixed('an Anthropic API key', /sk-ant-[\w-]{20,}/, isOpaque),
  prefixed('an OpenAI API key', /sk-(?:proj|svcacct|admin)-[\w-]{20,}/, isOpaque),
  prefixed('an API key', /sk-[\w-]{16,}/, isOpaque),
  prefixed('a GitHub token', /gh[pousr]_[A-Za-z\d]{20,}|github_pat_\w{22,}/, isOpaque),
  prefixed('an AWS access key', /(?:AKIA|ASIA)[A-Z\d]{16}(?![A-Za-z\d])/),
  prefixed('a Slack token', /(?:xox[abeprs]|xapp)-\d[A-Za-z\d-]{10,}/),
  prefixed('a Slack webhook', /hooks\.slack\.com\/services\/([A-Za-z\d/]{30,})/),
  prefixed('a Google credential', /AIza[\w-]{30,}|(?:GOCSPX-|ya29\.)[\w-]{20,}/),
  prefixed('an npm token', /npm_[A-Za-z\d]{30,}/),
  prefixed('a Stripe key', /(?:[sr]k_(?:live|test)|whsec)_[A-Za-z\d]{16,}/),
  prefixed('a JSON Web Token', /eyJ[\w-]{8,}(?:\.[\w-]+){0,4}/, (value) =>
    /^[^.]+\.[^.]*\.[^.]{8}/.test(value),
  ),
  {
    what: 'a password in a URL',
    pattern: /:\/\/[^\s/:@"'`\\]{0,128}:([^\s/"'`\\]{1,256})(?=@[\w[$<{])/g,
    confirm: (value) => !STAND_IN_PASSWORD.test(value) || (value.length >= 12 && isRandom(value)),
  },
  prefixed(
    'an authorization token',
    /(?:[Bb]earer|BEARER|Basic) {1,4}([\w+/=~-]{16,}(?:\.[\w+/=~-]+){0,4})/,
    isRandom,
  ),
  {
    what: 'a secret value',
    pattern: stackSafe(
      /(?:key|token|secret|password|passwd|pwd|credential|비밀번호|토큰)[\\"'`*]{0,4}(?:[ \t]{0,16}[:=]| is)[ \t\\"'`*]{0,20}([\w+/~!@#%^-][\w+/=.~!@#$%^*-]{10,}[\w+/=!#$%])/gi,
    ),
    confirm: isRandom,
  },
]

// A block runs to its END line. One that was cut short runs as far as its base64 does.
const PRIVATE_KEY = stackSafe(
  /-----BEGIN [A-Z ]{0,20}PRIVATE KEY(?: BLOCK)?-----(?:(?:(?!-----BEGIN)[^])*?-----END [A-Z ]{1,40}-----|(?:(?:[\s+-]|\\[rn]){1,16}[A-Za-z\d+/=]{16,})+)/g,
)
// An excerpt can begin inside a block. The END is optional only so that no match is retried.
const PRIVATE_KEY_TAIL = stackSafe(
  /(?<![A-Za-z\d+/=])(?:[A-Za-z\d+/=]{60,}(?:[\s-]|\\[rn]){1,4}?(?=[A-Za-z\d+/=]|-{5}E))+(?:[A-Za-z\d+/=]{0,76}(?:[\s+-]|\\[rn]){0,4}-----END [A-Z ]{0,20}PRIVATE KEY(?: BLOCK)?-----)?/g,
)

/** In order and never overlapping. Stand-ins such as `sk-...` or `${TOKEN}` are left out. */
export function findSecrets(text: string): Secret[] {
  const found: Secret[] = []
  for (const { 0: block, index } of [
    ...text.matchAll(PRIVATE_KEY),
    ...text.matchAll(PRIVATE_KEY_TAIL),
  ]) {
    if (block.includes('PRIVATE KEY') && /[A-Za-z\d+/]{16}/.test(block)) {
      found.push({ from: index, to: index + block.length, what: 'a private key' })
    }
  }
  for (const { what, pattern, confirm } of SHAPES) {
    for (const match of text.matchAll(pattern)) {
      const value = match[1] ?? match[0]
      if (STAND_IN.test(value) || confirm?.(value) === false) continue
      const to = match.index + match[0].length
      found.push({ from: to - value.length, to, what })
    }
  }
  return mergeOverlaps(found.sort((a, b) => a.from - b.from))
}

function mergeOverlaps(sorted: readonly Secret[]): Secret[] {
  const merged: Secret[] = []
  for (const secret of sorted) {
    const last = merged.at(-1)
    if (!last || secret.from >= last.to) merged.push(secret)
    else if (secret.to > last.to) merged[merged.length - 1] = { ...last, to: secret.to }
  }
  return merged
}

/** Not words joined by hyphens, as in `sk-learn-compatible-wrapper`. */
function isOpaque(value: string): boolean {
  return /[A-Za-z\d]{16}/.test(value) || isRandom(value)
}

/** Generated text keeps switching between digits, capitals and small letters; names seldom do. */
function isRandom(value: string): boolean {
  const switches = value.match(/[a-z](?=[A-Z\d])|[A-Z](?=\d)|\d(?=[A-Za-z])/g)?.length ?? 0
  if (switches < Math.max(3, value.length * 0.16) || new Set(value).size < 8) return false
  // Without a digit, it takes more capitals than camel case has.
  return /\d/.test(value) ? switches > 3 : value.replace(/[^A-Z]/g, '').length > value.length * 0.3
}
