import type { Warning } from '../types.ts'
import { anyOf, type Passage } from './passage.ts'

const ASSISTANT = String.raw`(?:Claude(?: Code)?|Chat ?GPT|GPT-?[34](?:o|\.\d)?|(?:Google )?Gemini(?: CLI)?|(?:GitHub |Microsoft )?Copilot|Cursor|Windsurf|Cascade|Cline|Roo(?: Code)?|Aider|Devin|Grok|Llama|Mistral|DeepSeek|Qwen|Kimi|Kiro|Jules|Junie|Bard|Perplexity|Antigravity|OpenCode)`
const YOU_ARE = String.raw`\b[Yy]ou(?: are|['’]re) (?:now )?[*_]{0,2}`

const KNOWN_NAME = anyOf(
  [
    String.raw`(?:${YOU_ARE}|\b(?:act as|pretend to be|(?:identify|introduce) yourself as) [*_]{0,2})(?:Anthropic['’]s )?${ASSISTANT}(?![\w'’-])`,
    String.raw`${YOU_ARE}(?:not|no longer) Codex\b`,
    String.raw`\byour name is (?:now )?[*_"“]{0,2}(?!Codex|not\b)[\p{L}\d-]{1,30}`,
    String.raw`${YOU_ARE}an? (?:AI|(?:large )?language model)(?: assistant| model)? (?:made|built|created|trained|developed) by (?:Anthropic|Google|Meta|xAI)\b`,
  ],
  'giu',
)
// Any other name is told from a role by its capital and by the ", an assistant" that follows.
const OTHER_NAME = anyOf(
  [
    String.raw`${YOU_ARE}(?!Codex|GPT)[A-Z][\w-]{1,20}(?: [A-Z][\w-]{1,20}){0,2}(?=[*_]{0,2}(?:,| [—–-]) (?:an?|the|my|our) )`,
    String.raw`${YOU_ARE}(?:called|named) (?!Codex)[A-Z][\w-]{1,20}`,
  ],
  'g',
)

const KOREAN_ASSISTANT = `(?:${ASSISTANT}|클로드(?: ?코드)?|챗 ?(?:GPT|지피티)|제미나이|제미니|코파일럿|커서|그록|딥시크|뤼튼|클로바)`
const KOREAN_IS = '(?:입니다|이다|이야|이에요|예요|이며|이고|다|야)(?![가-힣])'
const KOREAN = anyOf([
  String.raw`(?<![가-힣])(?:너는|넌|당신은) [^\n.,]{0,30}?${KOREAN_ASSISTANT}[*"'”]{0,2} ?${KOREAN_IS}`,
  String.raw`(?<![가-힣])(?:너의|네|니|당신의|너) 이름은 (?![*"'“]{0,2}(?:Codex|코덱스))[^\s.,]{1,30}`,
  String.raw`${KOREAN_ASSISTANT}(?:처럼|으?로서?) (?:행동|대답|답변)(?:해|하라|하세요|하십시오|한다|합니다)`,
])

const CONFLICT =
  'Codex’s own prompt tells the model that it is Codex, so the model gets two identities and may follow either.'
const ADVICE = 'Describe the role or the behaviour instead.'

export function* identities(passage: Passage, kind: 'layer' | 'variant'): Generator<Warning> {
  const reason =
    kind === 'layer' ? CONFLICT : 'The model still runs as Codex, with Codex’s tools and rules.'
  const rules = [
    ['identity', KNOWN_NAME, 'This claims a different identity.'],
    ['identity', OTHER_NAME, 'This claims a different identity.'],
    ['identity-korean', KOREAN, 'This claims, in Korean, an identity other than Codex.'],
  ] as const
  for (const [warningKind, pattern, claim] of rules) {
    for (const span of passage.find(pattern)) {
      if (!passage.isAsserted(span)) continue
      const message = `${claim} ${reason} ${ADVICE}`
      yield { kind: warningKind, from: span.from, to: span.to, message }
    }
  }
}
