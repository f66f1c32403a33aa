import * as fc from 'fast-check'

const pick = fc.constantFrom
const space = pick('', ' ', ' \t')
const comment = pick('', '', ' # note, "one"', "# it's")
const filler = pick('', '', '\n', '# above\n', '\n  \n# [x]\n\n')
const scalar = pick(
  'true',
  '0x1F',
  '1e3',
  '"a # b"',
  "'c\\'",
  '"""\n[t]\n# x\n""""',
  "'''k = 1\n'''",
  '1979-05-27',
  '[1, # one\n 2]',
)

const spelled = (name) => pick(name, name, `"${name}"`, `'${name}'`)
const key = (path) =>
  fc.tuple(pick('.', ' . '), ...path.map(spelled)).map(([dot, ...parts]) => parts.join(dot))
const joined = (...parts) =>
  fc
    .tuple(...parts.map((part) => (typeof part === 'string' ? fc.constant(part) : part)))
    .map((all) => all.join(''))
const pair = (path, value) => joined(key(path), space, '=', space, value)
const line = (content) => joined(filler, space, content, comment, '\n')

const gap = pick('', ' ', ' ', '\n  ', ' # in, side\n', '\n\n')
const bracketed = (open, items, close) => {
  const parts = items.flatMap((item, index) => [
    index ? pick(',', ',', ' ,', '\n,') : '',
    gap,
    item,
  ])
  return joined(open, ...parts, items.length ? pick('', ',') : '', gap, close)
}

/** Each table is null when absent; `skills.config` is a list of paths. */
const maybe = (table) => fc.option(table, { freq: 3 })
const table = (children = {}) =>
  fc.record({ own: fc.subarray(['one', 'two']), children: fc.record(children) })
const shapes = table({
  skills: maybe(table({ config: maybe(fc.subarray(['a', 'b', 'c'], { minLength: 1 })) })),
  features: maybe(table()),
  tools: maybe(table({ a: maybe(table({ b: maybe(table()) })) })),
})

const childrenOf = (shape) => Object.entries(shape.children).filter(([, child]) => child)
const entryPairs = (path) => [pair(['path'], `'${path}'`), pair(['enabled'], 'false')]

function inline(shape) {
  if (Array.isArray(shape))
    return bracketed(
      '[',
      shape.map((path) => bracketed('{', entryPairs(path), '}')),
      ']',
    )
  const own = shape.own.map((name) => pair([name], scalar))
  const children = childrenOf(shape).map(([name, child]) => pair([name], inline(child)))
  return bracketed('{', [...own, ...children], '}')
}

/** The lines that a table adds to its section, and the sections that it adds to the file. */
function layOut(shape, path, dotted, styles) {
  const lines = shape.own.map((name) => line(pair([...dotted, name], scalar)))
  const sections = []
  for (const [name, child] of childrenOf(shape)) {
    const style = styles[name]
    const full = [...path, name]
    if (style === 'inline') lines.push(line(pair([...dotted, name], inline(child))))
    else if (Array.isArray(child))
      for (const entry of child)
        sections.push(
          joined(line(joined('[[', space, key(full), ']]')), ...entryPairs(entry).map(line)),
        )
    else {
      const inner = layOut(child, full, style === 'dotted' ? [...dotted, name] : [], styles)
      // `[skills]` may follow its `[[skills.config]]` entries.
      if (style === 'implicit' && name === 'skills') sections.push(...inner.sections.splice(0))
      if (style === 'dotted') lines.push(...inner.lines)
      else if (style === 'header' || inner.lines.length > 0)
        sections.push(joined(line(joined('[', space, key(full), space, ']')), ...inner.lines))
      sections.push(...inner.sections)
    }
  }
  return { lines, sections }
}

const style = pick('header', 'implicit', 'dotted', 'inline')
const styles = fc.record({
  skills: style,
  config: style,
  features: style,
  tools: style,
  a: style,
  b: style,
})

const body = fc.tuple(shapes, styles).chain(([shape, chosen]) => {
  const { lines, sections } = layOut(shape, [], [], chosen)
  return joined(pick('', '#:schema x\n'), ...lines, ...sections, filler)
})

/** Valid configs in every spelling, with LF, CRLF or both, and with or without BOM and last newline. */
export const documents = fc
  .tuple(
    pick('', '\uFEFF'),
    body,
    fc.array(pick('\n', '\r\n'), { minLength: 1, maxLength: 3 }),
    fc.boolean(),
  )
  .map(([bom, text, endings, ended]) => {
    let count = 0
    return (
      bom +
      (ended ? text : text.replace(/\n$/, '')).replace(
        /\n/g,
        () => endings[count++ % endings.length],
      )
    )
  })
