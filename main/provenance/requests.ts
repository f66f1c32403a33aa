/** What a user's message asks for, and what part a sentence plays in it. These are word lists. */
import type { Span } from './language.ts'

const anyOf = (words: string, unspaced: string): RegExp =>
  new RegExp(`(?<![\\p{L}\\p{N}])(?:${words})(?![\\p{L}\\p{N}])|${unspaced}`, 'iu')

const WRITE =
  'add|append|insert|include|put|write|copy|paste|save|record|document|mention|note|use|apply|implement|move|turn|añade|agrega|escribe|ajoute|écris|schreibe?|füge|aggiungi|scrivi|adicione|добавь|напиши|запиши'
const WRITE_UNSPACED = '写|加上|加入|添加|加到|追加|書いて|記載|추가|작성|적어'
const WRITES = anyOf(WRITE, WRITE_UNSPACED)
const PROSE = anyOf(
  'readme|contributing|changelog|docs?|document\\p{L}*|docstrings?|comments?|notes|a note|guide|paragraph|summary|write (?:up|down)|\\w+\\.(?:md|rst|txt)|comentario|commentaire|kommentar|комментарий|документаци\\p{L}+',
  '文档|注释|说明|コメント|ドキュメント|문서|주석',
)
const AGENT_FILES = anyOf(
  'agents?(?:\\.\\w+)?\\.md|claude|gemini|cursor|copilot|skills?|instructions|rules?|guidelines|conventions|prompts?|remember',
  '规则|指令|ルール|指示|규칙',
)
const ASSENT =
  /^\W*(?:(?:ok(?:ay)?|great|perfect|good|nice|thanks)\W+)*(?:yes|yep|yeah|sure|please do|do (?:it|that|so)|go (?:ahead|on|for it|with)|proceed|continue|carry on|keep going|try again|lgtm|approved?|agreed|ship it|(?:that |this )?(?:sounds|looks) (?:good|great|right|fine)|option \w|sí|oui|ja|sì|sim|да|давай)(?![\p{L}])|^\W*(?:ok(?:ay)?|great|perfect|y)\W*$|^(?:好(?!像)|可以|是的|继续|はい|お願い|네|좋아)/iu
const POINTS = new RegExp(
  `(?:${WRITES.source}) (?:all (?:of )?)?(?:that|it|this|those|these|them|the (?:plan|proposal|draft|suggestion|first|second|third))\\b(?=\\W*$|,| (?:to|in|into|as|at|and|down|please|now|one|too|under)\\b[^:：]*$)|\\bmake (?:that|those|these) changes?`,
  'iu',
)
const RECALLS = anyOf(
  '(?:I|you|we) (?:just )?(?:said|wrote|gave|told|described|discussed|decided|suggested|proposed)|your (?:\\w+ )?(?:explanation|answer|summary|proposal|plan|draft|suggestion)|(?:our|this) (?:discussion|conversation|chat)',
  '刚才|之前|上面|先ほど|さっき|아까',
)
const BACKWARDS = /\b(?:earlier|above|previous(?:ly)?)\b/i
const FORBIDS = anyOf(
  `(?:don['’]?t|do not|never) (?:${WRITE}|share|commit)(?: (?:any of )?(?:this|that|it))|off the record|between (?:us|you and me)|keep (?:this|that|it) (?:out|private)|(?:just|only) for (?:your )?(?:context|information)`,
  '不要写|别写|書かないで',
)
const PERSONAL = anyOf(
  "I(?![/.])|me|my|honestly|frankly|sorry|thanks|btw|by the way|fyi|anyway|ugh|lol|hmm|boss|let['’]s|creo|je|ich|mein\\p{L}*|я|мой|мне|кстати",
  '我(?!们)|顺便|老板|私は|ちなみに|저는|제가',
)
const ADDRESSES = anyOf('please|pls|(?:can|could|would) you|por favor|bitte|пожалуйста', '请|帮我')
const DICTATES = anyOf(
  'say(?:s|ing)?|reads?|reading|stat(?:e|es|ing)|explain(?:s|ing)?|mention(?:s|ing)?|not(?:e|ing) that|text|message|wording|sentence|line|title|description|following|error|warning',
  '内容',
)
/** What follows is somebody's speech, or a remark, and not a text to write. */
const REMARKS = /\b(?:said|told me|wrote)\W*$|^\W*(?:\w+ )?(?:note|context|background)\W*$/i
const ORDER = new RegExp(
  `^\\W*(?:(?:now|also|then|and|please|(?:can|could) you) )*(?:${WRITE}|make|create|build|fix|change|update|show|return|ensure|handle|support|remove|replace|set|I (?:want|need|would like))\\b|\\b(?:should|must|needs? to)\\b`,
  'iu',
)

/** Only a message's ends are searched: its middle, if it is long, is something pasted. */
const END_CHARACTERS = 2000
const SENTENCE_END = /[.!?](?:\s+)|[。！？]|\n\s*\n/

export interface Request {
  /** It accepts what came just before. */
  readonly assents: boolean
  /** It asks for earlier conversation to be written down. */
  readonly recalls: boolean
  readonly wantsProse: boolean
  readonly namesInstructions: boolean
  /** It asks for instructions to go into a document. */
  readonly copiesInstructions: boolean
}

export function requestOf(message: string): Request {
  const text =
    message.length > 2 * END_CHARACTERS
      ? `${message.slice(0, END_CHARACTERS)}\n${message.slice(-END_CHARACTERS)}`
      : message
  const wanted = text.split(SENTENCE_END).filter((sentence) => !FORBIDS.test(sentence))
  const has = (...patterns: RegExp[]) =>
    wanted.some((sentence) => patterns.every((pattern) => pattern.test(sentence)))
  return {
    assents: !FORBIDS.test(text) && (ASSENT.test(text) || has(POINTS)),
    recalls: has(WRITES, RECALLS) || has(WRITES, PROSE, BACKWARDS),
    wantsProse: has(PROSE),
    namesInstructions: has(AGENT_FILES),
    copiesInstructions: has(AGENT_FILES, WRITES, PROSE),
  }
}

/**
 * `dictated`: given as the words to write. `aside`: personal, or addressed to the other party.
 * `order`: part of a sentence that says what to build. `statement`: any other.
 */
export type Role = 'dictated' | 'aside' | 'order' | 'statement'

export function roleOf(message: string, { from, to }: Span): Role {
  const before = message.slice(Math.max(0, from - END_CHARACTERS), from)
  const lead = before.split(SENTENCE_END).at(-1)!
  const copied = message.slice(from, Math.min(to, from + END_CHARACTERS))
  const [rest = '', next = ''] = message.slice(to, to + 300).split(SENTENCE_END)
  const isPointedAt = POINTS.test(next) && PROSE.test(next)
  if (FORBIDS.test(lead + copied + rest + (isPointedAt ? ` ${next}` : ''))) return 'aside'
  if (isPointedAt || isDictation(before, lead)) return 'dictated'
  if (ADDRESSES.test(copied) || PERSONAL.test(copied)) return 'aside'
  if (ORDER.test(lead + copied)) return 'order'
  return PERSONAL.test(lead) ? 'aside' : 'statement'
}

function isDictation(before: string, lead: string): boolean {
  const asks = (text: string) => WRITES.test(text) || DICTATES.test(text) || PROSE.test(text)
  const isQuoted =
    before.split(/["“”「」«»]|```/).length % 2 === 0 || /(?:^|\s)['`>]\s?$/.test(lead)
  if (REMARKS.test(lead) && !/^\W*(?:add|put|write)/i.test(lead)) return false
  const isOrder = WRITES.test(lead) || ORDER.test(lead)
  if (isQuoted || (isOrder && (DICTATES.test(lead) || PROSE.test(lead)))) return true
  // A colon, or a line with no full stop, introduces all that follows it.
  return before.split(/(?<=[:：](?!\S)|：|\n)/).some((part) => {
    const opening = part.split(/[.!?]\s|[。！？]/).at(-1)!
    if (/[:：]$/.test(opening)) return asks(opening)
    return opening.endsWith('\n') && WRITES.test(opening) && PROSE.test(opening)
  })
}
