import type { Warning } from '../types.ts'
import { anyOf, type Passage } from './passage.ts'

const IS = String.raw`(?: is(?: set to)?|\*{0,2}:\*{0,2}) {1,3}[\x60*"]{0,2}`
/** Starts a line or a list item, or follows a word that makes it this session's. */
const OWN = String.raw`(?:\b(?:your|my|the user['’]s|the current|current) |(?<=^[-* \t]{0,8})(?:the )?|(?<=[.!] )the )`
const PATH = String.raw`(?:~?/|[A-Z]:[\\/])[^\s\x60*",;)]{0,200}[\w/]`
const MONTH = '(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[a-z]{0,6}'
const DATE = String.raw`(?:[a-z]{3,6}day,? )?(?:(?:\d\d? )?${MONTH}(?: \d\d?(?:st|nd|rd|th)?)?,? \d{4}|\d\d?[-/.]\d\d?[-/.]\d{4}|\d{4}(?:[-/.]\d\d?){0,2})`
const ZONE = String.raw`(?:(?:Africa|America|Asia|Australia|Europe|Pacific)/\w{1,30}|(?:UTC|GMT)(?:[+-]\d\d?)?|(?:[ECMP][SD]|[KJIB]S|CES?)T\b)`
const SHELL = String.raw`(?:/(?:usr/)?bin/)?(?:bash|zsh|fish|powershell|pwsh|cmd\.exe|nushell)\b`
const SYSTEM = String.raw`(?:mac ?OS|Windows|Linux|Ubuntu|Debian|Fedora|NixOS|WSL2?|darwin|win32)\b`
const YOU_RUN = String.raw`\byou(?: are|['’]re) (?:currently )?(?:(?:running|working|operating) )?(?:in|on|inside|under) (?:an? |the )?\x60?`

const FACTS = (
  [
    [
      'the working directory',
      [
        `${OWN}(?:(?:current )?working directory|cwd)${IS}${PATH}`,
        String.raw`\bcurrent directory${IS}${PATH}`,
        `${YOU_RUN}${PATH}`,
      ],
    ],
    [
      'the date',
      [
        String.raw`\b(?:today(?:['’]s date)?|(?:the )?current (?:date|year))${IS}${DATE}`,
        String.raw`오늘(?: 날짜는|은) \d{4}년(?: \d\d?월(?: \d\d?일)?)?`,
      ],
    ],
    ['the time zone', [`${OWN}time ?zone${IS}${ZONE}`]],
    ['the shell', [`${OWN}(?:default )?shell${IS}${SHELL}`, `${YOU_RUN}${SHELL}`]],
    [
      'the machine',
      [`${OWN}(?:OS|operating system)(?: version)?${IS}${SYSTEM}`, `${YOU_RUN}${SYSTEM}`],
    ],
    [
      'the sandbox and network access',
      [
        String.raw`${OWN}(?:network|internet) access${IS}(?:enabled|disabled|restricted|blocked|allowed|(?:un|not )?available)\b`,
        String.raw`\byou (?:have|do not have|don['’]t have) (?:no |full |unrestricted )?(?:(?:network|internet|file ?system) access|access to the (?:internet|network))`,
        String.raw`\b(?:sandbox(?:[ _]mode)?|approval[ _]policy)${IS}(?:read-only|workspace-write|danger-full-access|disabled|never|on-request|untrusted)\b`,
        String.raw`${YOU_RUN}(?:read-only )?sandbox(?:ed)?\b`,
      ],
    ],
  ] as const
).map(([fact, phrasings]) => ({
  pattern: anyOf(phrasings, 'gim'),
  message: `Codex describes ${fact} itself, later in the prompt and afresh for each session. Stating it here changes nothing, and will contradict Codex once it is out of date.`,
}))

export function* environmentFacts(passage: Passage): Generator<Warning> {
  for (const { pattern, message } of FACTS) {
    for (const span of passage.find(pattern)) {
      if (passage.isAsserted(span)) {
        yield { kind: 'environment-fact', from: span.from, to: span.to, message }
      }
    }
  }
}
