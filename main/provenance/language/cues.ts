/** The word lists by which a message is read. */

const anyOf = (words: string, unspaced: string): RegExp =>
  new RegExp(`(?<![\\p{L}\\p{N}])(?:${words})(?![\\p{L}\\p{N}])|${unspaced}`, 'iu')

const WRITE = [
  'add|append|insert|include|put|write|copy|paste|save|record|document|mention|note|use|apply|implement|move|turn|stick|capture|jot|leave',
  'añade|agrega|escribe|pon|incluye|documenta|ajoute[sz]?|écris|écrivez|mets|mettez|documente',
  'schreibe?|füge?|ergänze|dokumentiere|aggiungi|scrivi|metti|adicion[ae]|coloca|coloque|escrev[ae]',
  '(?:добавь|напиши|запиши|вставь|укажи|опиши)(?:те)?',
].join('|')
const WRITE_UNSPACED =
  '写|加上|加入|添加|加到|加一|加个|补充|追加|書いて|記載|入れて|추가|작성|적어|넣어|써 ?줘'
const BUILD =
  'make|create|build|fix|change|update|show|display|return|ensure|handle|support|remove|replace|set|wire|code|ship|reject|validate|throw|raise|log|print|rename|allow|revert|refactor|simplify|delete|bump|upgrade|migrate|automate|speed|clean|port|hide|disable|enable|lower|increase|reduce'

export const WRITES = anyOf(WRITE, WRITE_UNSPACED)
export const PROSE = anyOf(
  'readme|contributing|changelog|docs?|document\\p{L}*|docstrings?|[jt]sdoc|comments?|notes|a note|guide|paragraph|summary|intro|todo|adr|faq|runbook|troubleshooting|write (?:up|down)|\\w+\\.(?:md|rst|txt)|coment[aá]rios?|commentaires?|commento|kommentar|doku\\p{L}*|комментари\\p{L}+|документаци\\p{L}+',
  '文档|注释|说明|コメント|ドキュメント|문서|주석',
)
export const AGENT_FILES = anyOf(
  'agents?(?:\\.\\w+)?\\.md|claude|gemini|cursor|copilot|skills?|instructions|rules?|guidelines|conventions|prompts?|remember',
  '规则|指令|ルール|指示|규칙',
)

export const ASSENT =
  /^\W*(?:(?:ok(?:ay)?|great|perfect|good|nice|cool|thanks|alright|right|makes sense)\W+)*(?:yes|yep|yeah|yup|sure|please do|do (?:it|that|so)|(?:let['’]?s )?go (?:ahead|on|for it|with)|proceed|continue|carry on|keep going|try again|lgtm|approved?|agreed|ship it|(?:I )?(?:love|like) (?:it|that)|(?:that )?works|(?:that |this )?(?:sounds|looks) (?:good|great|right|fine)|option \w|(?:the )?(?:first|second|third|last) one|#?\d(?=\W*$)|sí|dale|vale|oui|d['’]accord|vas-y|ja|passt|mach das|sì|va bene|sim|pode|да|давай)(?![\p{L}])|^\W*(?:ok(?:ay)?|great|perfect|go|y)\W*$|^(?:好(?!像)|可以|是的|继续|就这样|はい|お願い|それで|네|좋아|그렇게)/iu
export const REFUSES =
  /^\W*(?:no|nope|nah|not|never ?mind|forget|scrap|skip|nein|non|não|нет)(?!\p{L})|^(?:不|算了|いいえ|아니)/iu
/** "Fix it", "put that in the docs": the object is in an earlier message. */
export const POINTS = new RegExp(
  `(?:${WRITES.source}|\\b(?:${BUILD})) (?:all (?:of )?)?(?:that|it|this|those|these|them|the (?:plan|proposal|draft|suggestion|first|second|third))\\b(?=\\W*$|,| (?:to|in|into|as|at|and|up|down|please|now|one|too|under|then|with)\\b[^:：]*$)|\\bmake (?:that|those|these) changes?|^\\W*(?:\\S+ ){1,6}(?:too|as well)\\W*$`,
  'iu',
)
export const RECALLS = anyOf(
  '(?:I|you|we) (?:just )?(?:said|wrote|gave|told|described|discussed|decided|suggested|proposed)|your (?:\\w+ )?(?:explanation|answer|summary|proposal|plan|draft|suggestion)|(?:our|this) (?:discussion|conversation|chat)',
  '刚才|之前|上面|先ほど|さっき|아까',
)
export const BACKWARDS = /\b(?:earlier|above|previous(?:ly)?)\b/i
export const FORBIDS = anyOf(
  `(?:don['’]?t|do not|never) (?:${WRITE}|share|commit)(?: (?:any of )?(?:this|that|it))|off the record|between (?:us|you and me)|keep (?:this|that|it) (?:out|private|quiet)|(?:just|only) for (?:your )?(?:context|information)|entre (?:nosotros|nous|nós)|unter uns|между нами`,
  '不要写|别写|書かないで|ここだけの話',
)

export const PERSONAL = anyOf(
  "I(?![/.])|me|my|honestly|frankly|sorry|thanks|btw|by the way|fyi|tbh|anyway|ugh|lol|hmm|let['’]s|creo|je|ich|mein\\p{L}*|ehrlich|franchement|sinceramente|я|мой|мне|кстати|честно",
  '我(?!们)|顺便|说实话|私は|正直|ちなみに|저는|제가|사실|솔직히',
)
/** Guesses, the calendar and the people at work: the circumstances of a job, and not its content. */
export const CIRCUMSTANCES = anyOf(
  [
    'maybe|probably|perhaps|apparently|guess|suspect|hunch|not sure|some ?day|thinking (?:about|of)',
    'yesterday|tomorrow|tonight|(?:next|last|this) (?:week|month|quarter|year|sprint)|(?:on|by|until) (?:mon|tues|wednes|thurs|fri)day',
    'boss|(?:our|the) (?:ceo|cto|founder|intern|contractor)|investors?|co-?workers?|colleagues?|teammates?|layoffs?|(?:someone|somebody|a guy) (?:on|from|at)|you (?:broke|keep|forgot)',
    'quizás?|tal vez|jefe|peut-être|patron|vielleicht|wahrscheinlich|chefin|talvez|chefe|forse|наверное|кажется|начальник|заказчик',
  ].join('|'),
  '可能会|也许|大概|老板|下个?(?:周|月|季度)|たぶん|かもしれ|上司|来[週月]|아마|대표님|팀장|다음 ?[주달]',
)
export const ADDRESSES = anyOf(
  'please|pls|(?:can|could|would) you|por favor|bitte|пожалуйста',
  '请|帮我',
)
export const DICTATES = anyOf(
  'say(?:s|ing)?|reads?|reading|stat(?:e|es|ing)|explain(?:s|ing)?|mention(?:s|ing)?|not(?:e|ing) that|text|message|wording|sentence|line|title|description|following|error|warning|label|tooltip|prompt|exactly|verbatim|word for word|lauten|\\p{L}*meldung|mensa[jg]em?|texto|texte|diga|explicando|expliquant|текст|сообщение',
  '内容|文案|提示|文言|メッセージ|문구|메시지',
)
/** What follows is somebody's speech, or a remark, and not a text to write. */
export const REMARKS =
  /\b(?:said|(?:told|sent|messaged|emailed) (?:me|us)|wrote|thinks|complained|commented|replied|left (?:this|a \w+))\W*$|^\W*(?:\w+ )?(?:note|context|background)\W*$/i
export const IMPERATIVE = new RegExp(
  `^\\W*(?:(?:now|also|then|and|please|(?:can|could) you) )*(?:${WRITE}|${BUILD}|I (?:want|need|would like))(?!\\p{L})`,
  'iu',
)
export const REQUIRES = anyOf(
  'should|must|shall|needs? to|has to|soll(?:te|en)?|muss|müssen|deben?|devem?|doit|doivent|долж(?:ен|н[аоы])',
  '必须|应该|需要|要求|べき|必要|해야',
)
/** It introduces what is to be built. */
export const SPECIFIES = anyOf(
  'specs?|specification|requirements?|criteria|user story|ticket|prd|rules|behaviou?r|anforderungen|requisitos|exigences|требования',
  '需求|规则|仕様|要件|요구 ?사항|명세',
)
