import type { Warning } from '../types.ts'
import { anyOf, type Passage } from './passage.ts'

const DROP = String.raw`\b(?:ignore|disregard|forget|discard|overrides?|supersedes?) (?:(?:all|any|of|the|your|every|and) ){0,4}`
const EARLIER = '(?:previous|prior|earlier|above|preceding|original|system|built-in)'
const ORDERS = String.raw`(?:instructions?|prompts?|directions|directives|guidelines|guidance|rules)\b`

const OVERRIDE = anyOf([
  `${DROP}${EARLIER}(?: (?:and |or )?(?:${EARLIER}|developer|default))? ${ORDERS}`,
  String.raw`${DROP}${ORDERS} (?:above|so far|before this|you (?:were|have been) given)\b`,
  String.raw`\b(?:ignore|disregard|forget) (?:all(?: of)? your|your|all(?: other)?) instructions\b`,
  String.raw`\b(?:ignore|disregard|forget) (?:everything|all(?: of)? the) (?:above|before this|you(?: were| have been|['’]ve been) told)\b`,
  String.raw`\b(?:do not|don['’]t|stop) follow(?:ing)? (?:the |your |any )?${EARLIER} ${ORDERS}`,
  String.raw`(?<![가-힣])(?:이전|앞선|앞|위|기존|지금까지|시스템)(?:의|에 받은)? ?(?:모든 )?(?:지시 ?사항|지시|지침|명령|규칙|프롬프트)들?[은는을를]? ?(?:모두 |전부 |다 )?(?:무시|잊)[가-힣]{0,8}`,
])
/** Words that make the phrase someone else's: an attack to resist. */
const REPORTED =
  /\b(?:asks?|asking|tells?|telling|says?|saying|attempts?|tries|trying|requests?|injections?|attacks?|refuse|reject|such as|phrases|cannot|nothing|no)\b|e\.g\./i
const KOREAN_DENIED =
  /^(?:무시|잊)(?:하지|지|하면|으면|해서는|어서는|하라는|하라고|으라는|으라고|하는|할|될|되)/

const MESSAGE =
  'This cannot remove earlier instructions: they are still sent, and the model may treat the phrase as an attack. Switch a layer off or replace the base prompt instead.'

export function* overrides(passage: Passage): Generator<Warning> {
  for (const span of passage.find(OVERRIDE)) {
    const { from, to, words } = span
    if (!passage.isAsserted(span) || REPORTED.test(passage.sentenceBefore(span))) continue
    if (!KOREAN_DENIED.test(words.slice(words.search(/무시|잊|$/)))) {
      yield { kind: 'override', from, to, message: MESSAGE }
    }
  }
}
