/** Wording that gives itself away: what is left of a chat, and appeals to unnamed authority. */
import type { Block } from '../tracing/blocks.ts'
import { unquoted, type Span } from '../language/language.ts'
import { isAgentFile } from '../paths.ts'
import type { ProvenanceRule } from '../types.ts'

export interface Phrase extends Span {
  readonly rule: ProvenanceRule
  readonly reason: string
}

/** At the start of a line or a sentence, past any comment marks. */
const START = String.raw`(?<=(?:^|[.!?] |(?:note|todo): )[^\p{L}\p{N}\n]{0,80})`
const CODE =
  '(?:code|file|function|class|component|implementation|method|import|logic|content|route|handler|test|field|config|style|case|prop)s?'
const SAME = '(?:unchanged|the same|as before|as is|omitted|goes here)'
/** A word's edge, as a pattern knows it, exists only beside Latin letters. */
const UNSPACED = /[\u0400-\u04ff\u3040-\ud7af]/

function kind(rule: ProvenanceRule, reason: string, patterns: readonly string[]) {
  const source = patterns
    // A phrase may be wrapped.
    .map((pattern) => pattern.replace(/(?<=[a-z)]) (?=[a-z(])/g, String.raw`\s+`))
    // The cheap test for the start of a word spares most positions the look behind.
    .map((pattern) => (UNSPACED.test(pattern) ? pattern : String.raw`\b(?:${pattern})(?!\w)`))
    .join('|')
  return { rule, reason, pattern: new RegExp(source.replaceAll("'", "['’]"), 'gimu') }
}

const KINDS = [
  kind('residue', 'This speaks to the person in the chat, not to a reader of the file.', [
    '(?:as|like) you (?:asked|requested|wanted|suggested|instructed|mentioned)',
    "(?:as )?per (?:your|the user's|user) (?:request|instructions?|feedback|suggestion)",
    'per our (?:conversation|discussion|chat)',
    `${START}as (?:requested|instructed|(?:we )?discussed(?: earlier)?)(?=[,:.)]| I | *$)`,
    'as (?:requested|instructed) by the user',
    `${START}(?:updated|changed|added|fixed|removed|renamed|done)(?: \\w+){0,4} as (?:requested|discussed)`,
    'in (?:my|your|our) (?:last|previous|earlier) (?:message|reply|response|answer|conversation)',
    '(?:as|like) (?:I|we) (?:said|mentioned|discussed|agreed) (?:earlier|in (?:the |our )?chat)',
    `${START}(?:now )?I(?:'ll| will) (?:now|go ahead and)`,
    'based on (?:our (?:conversation|chat)|your feedback)',
    `${START}the user (?:asked|told|wants) me`,
    String.raw`the user (?:asked|said|wanted|wants|requested|prefers)[^.\n]{0,120}, so I`,
    String.raw`(?:per|according to|as (?:required|instructed) (?:by|in)) (?:the |my )?(?:(?:AGENTS|CLAUDE)\.md|system prompt|developer (?:message|instructions))`,
    "here(?:'s| is| are) (?:the|your|an?) (?:updated|revised|corrected|fixed|modified|refactored|rewritten) \\w+",
    `${START}(?:sure|certainly|of course|absolutely|great question)(?=!|, (?:here|I)\\b)`,
    'let me know (?:if|whether) (?:you|this|that|there|any\\w*|it)',
    '(?:would you like|do you want) me to',
    `${START}(?:want me to|(?:shall|should) I (?:also|go ahead)|if you(?:'d| would)? (?:like|want), I can)`,
    `${START}(?:good|great|nice) catch`,
    '(?:that |which )?you (?:asked for|mentioned|told me|pasted)(?: (?:earlier|above))?(?=[,.:)]| *$)',
    'my (?:previous|last|earlier) (?:attempt|suggestion|patch|edit|change)',
    String.raw`contentReference\[oaicite|(?:cite)?turn\d+(?:search|view|file)\d+`,
    '(?:I )?hope this helps',
    "you(?:'re| are) (?:absolutely )?right(?=[,.!])",
    'I apologi[sz]e for|(?:sorry|apologies) (?:for|about) (?:the confusion|that)',
    `${START}(?:oops|whoops|my (?:mistake|bad|apologies))(?=[,.:!])`,
    'my (?:last |latest )?(?:knowledge|training) (?:cut-?off|update|data)',
    'as an AI(?: language model|(?=, I))',
    `${START}I(?:'ve| have) (?:now |also )?(?:updated|added|changed|removed|fixed|refactored|implemented|modified|rewritten)`,
    'come (?:da te richiesto|hai chiesto)|ecco la versione aggiornata',
    "como (?:me )?(?:pediste|solicitaste|indicaste)|wie von dir gewünscht|comme (?:tu l'as|vous l'avez) demandé",
    'como (?:me |você )?(?:pediu|solicitou|has pedido)|wie (?:du|Sie) (?:es )?(?:wolltest|gewünscht)|hier ist die (?:aktualisierte|überarbeitete)|voici la version (?:mise|corrig)\\S*',
    '(?:根据|按照?|应)[你您]的?(?:要求|建议)|如[你您]所(?:说|要求)|以下是(?:更新|修改)后的|ご(?:要望|依頼|指示|指摘)の?(?:通り|[とど]おり)|(?:요청|말씀)하신 ?대로|как (?:вы просили|ты просил)|по (?:вашей|твоей) просьбе',
  ]),
  kind('residue', 'This stands in for code that was left out of a chat reply.', [
    `${START}(?:the )?(?:rest|remainder) of (?:the |your )?(?:\\w+ )?${CODE} (?:(?:remains?|stays?|is|are) )?${SAME}`,
    `${START}(?:existing|previous|other|remaining) ${CODE} (?:(?:remains?|stays?) )?${SAME}(?=[^\\p{L}\\n]*$)`,
    String.raw`(?<=(?:\.\.\.|…) ?\(?)(?:keep )?(?:existing|previous|rest of(?: the| your)?)(?: \w+)? ${CODE}`,
    '其[余他]代码(?:保持)?不变|残りのコードは(?:同じ|変更なし)',
  ]),
  kind('residue', 'This is the writer thinking aloud.', [
    '(?:note|reminder) to (?:my)?self',
    `${START}(?:wait, (?:actually|no|that|I)|actually,? wait|hmm+(?=,)|let me (?:think|try|check|add|fix|update|reconsider|re-?read))`,
  ]),
  kind('unsupported-claim', 'An appeal to authority that names none: no source found.', [
    '(?:is|are|per|follows?|following) (?:the |an )?industry[ -](?:standard(?=[,.;]| for| practice| *$)|best practices?)',
    '(?:studies|research) (?:shows?|ha(?:s|ve) shown) that',
    '(?:most )?experts (?:agree|recommend)',
    'it is (?:widely|generally|universally) (?:accepted|agreed)',
  ]),
]

export function phrasesIn({ file, commentary }: Block): Phrase[] {
  // Instructions for an agent are a conversation with it, and quote what it should not say.
  if (isAgentFile(file.path)) return []
  const text = unquoted(commentary).replace(/^ *>.*/gm, (quote) => ' '.repeat(quote.length))
  return KINDS.flatMap(({ rule, reason, pattern }) =>
    [...text.matchAll(pattern)].map(({ 0: words, index }) => ({
      rule,
      reason,
      from: index,
      to: index + words.length,
    })),
  )
}
