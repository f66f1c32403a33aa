import type { Warning } from '../types.ts'
import type { Passage, Phrase } from './passage.ts'

const PLACEHOLDER = /\$?\{\{[^{}\n\0]{1,80}\}\}|\{%[^{}\n\0]{1,80}%\}/g
const BARE_NAME = /^\{\{ ?[\p{L}_][\p{L}\d_-]* ?\}\}$/u
const OBJECT_LITERAL = /^\{\{\s*(?:\.\.\.|["']?\w+["']?:)/
const ATTRIBUTE = /\w=["']?$/
const ABOUT_TEMPLATES =
  /templat|placeholder|syntax|interpolat|variable|substitut|replace|render|expression|jinja|handlebars|mustache|liquid|django|blade|twig|helm|\bvue\b|angular|i18n|템플릿|치환|변수|模板|占位|变量/i

const MESSAGE =
  'Nothing fills in this placeholder: the model receives it as typed, braces included. Write the value itself.'

export function* placeholders(passage: Passage): Generator<Warning> {
  for (const span of passage.find(PLACEHOLDER)) {
    if (!documentsSyntax(passage, span)) {
      yield { kind: 'placeholder', from: span.from, to: span.to, message: MESSAGE }
    }
  }
}

function documentsSyntax(passage: Passage, span: Phrase): boolean {
  const lead = passage.text.slice(Math.max(0, span.from - 3), span.from)
  if (OBJECT_LITERAL.test(span.words) || ATTRIBUTE.test(lead)) return true
  if (!passage.isCode(span)) return false
  // In code, a slot to fill is a bare name that shows neither a link's form nor a template's.
  if (!BARE_NAME.test(span.words) || lead === '://') return true
  return ABOUT_TEMPLATES.test(`${passage.lineBefore(span)} ${passage.lineAfter(span)}`)
}
