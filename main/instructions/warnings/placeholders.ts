import type { Warning } from '../types.ts'
import type { Passage } from './passage.ts'

const PLACEHOLDER = /\$?\{\{[^{}\n\0]{1,80}\}\}|\{%[^{}\n\0]{1,80}%\}/g
const BARE_NAME = /^\{\{ ?[\p{L}_][\p{L}\d_-]* ?\}\}$/u
const OBJECT_LITERAL = /^\{\{\s*(?:\.\.\.|["']?\w+["']?:)/
const ABOUT_TEMPLATES =
  /templat|placeholder|syntax|interpolat|variable|substitut|replace|render|expression|jinja|handlebars|mustache|liquid|django|blade|twig|helm|\bvue\b|angular|i18n|템플릿|치환|변수|模板|占位|变量/i

const MESSAGE =
  'Nothing fills in this placeholder: the model receives it as typed, braces included. Write the value itself.'

export function* placeholders(passage: Passage): Generator<Warning> {
  for (const span of passage.find(PLACEHOLDER)) {
    const { from, to, words } = span
    if (
      OBJECT_LITERAL.test(words) ||
      /\w=["']?$/.test(passage.text.slice(Math.max(0, from - 3), from))
    )
      continue
    // In code, only a bare name on a line that is not about templates looks like a slot to fill.
    const isDocumented =
      passage.isCode(span) &&
      (!BARE_NAME.test(words) ||
        ABOUT_TEMPLATES.test(`${passage.lineBefore(span)} ${passage.lineAfter(span)}`))
    if (!isDocumented) yield { kind: 'placeholder', from, to, message: MESSAGE }
  }
}
