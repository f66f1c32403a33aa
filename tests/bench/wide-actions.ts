/**
 * A step is `[verb, selector, value?]`, and waits for its element. `click` and `see` take the first
 * whose text or label matches `value`. Each group starts afresh and leaves the files as they were.
 */
const click = (selector, words) => ['click', selector, words]
const see = (selector, words) => ['see', selector, words]
const press = (words) => click('button', `^${words}$`)
const tab = (words) => click('[role=radiogroup] label', words)
const open = (view, ...shown) => [click('nav button', `^${view}$`), see(...shown)]
const search = (text) => ['type', 'main input[type=search]', text]
const scroll = (list) => [0.5, 1, 0].map((share) => ['scroll', list, share])
const select = (list) => click(`${list} [data-item]:not([aria-current=true])`)
const written = (words) => see('.toast', `${words}.*Applies to new`)
const undo = (words) => [click('.toast button', '^Undo$'), see('.toast', `^Undo: ${words}`)]

const SKILLS = '[aria-label=Skills][role=listbox]'
const SESSIONS = '[aria-label=Sessions][role=listbox]'
const CHANGES = '[aria-label=Changes]'

export const IN_PAGE = {
  prompt: {
    open: open('Prompt', '[data-total-bytes]'),
    select: [click('[data-layer-id="generic.developer_instructions"] [data-item]')],
    search: [search('e'), search('the'), search('')],
    export: [press('Export'), click('button', '^Markdown')],
    toggle: [click('[data-layer-id="permissions.instructions"] [role=switch]'), written('')],
    undo: undo(''),
  },
  layers: {
    open: open('Prompt', 'button', '^Edit Layer 1$'),
    reorder: [press('Move Layer 1 up'), written('Move')],
    'undo the move': undo('Move'),
    edit: [press('Edit Layer 1'), ['paste', 'dialog .cm-content', 'Be brief. ']],
    save: [click('dialog button', '^Save$'), written('Layer 1')],
    'undo the save': undo('Edit'),
  },
  palette: {
    open: [['key', 'body', 'k'], see('dialog [role=option]')],
    search: ['s', 'ski', 'skills'].map((text) => ['type', 'dialog input', text]),
  },
  project: {
    open: open('Project', '[role=treeitem]'),
    select: [select('[role=tree]')],
    scroll: scroll('[role=tree]'),
    search: [search('p'), search('package-1'), search('')],
    filter: [press('Only problems'), press('Only problems'), tab('^Findings')],
  },
  skills: {
    open: open('Skills', SKILLS),
    select: [select(SKILLS)],
    scroll: scroll(SKILLS),
    search: [search('e'), search('extra')],
    'select all': [click('[aria-label="Select all shown"]')],
    'bulk disable': [press('Disable'), written('Disable')],
    'bulk undo': undo('Disable'),
    'show its diff': open('History', '.diff .line'),
  },
  sessions: {
    open: open('Sessions', '[role=slider]'),
    layers: [tab('Layers')],
    compare: [tab('Compare'), see('[aria-label="Layers compared"]')],
    filter: [['choose', 'main select', 0], see(`${SESSIONS} [aria-posinset="9"]`)],
    scroll: scroll(SESSIONS).flatMap((step) => [step, ['gone', `${SESSIONS} .row`, '^Loading']]),
    select: [select(SESSIONS)],
  },
  provenance: {
    'open a session': open('Sessions', 'button:enabled', '^Review writes$'),
    review: [press('Review writes'), see('h1', 'added line')],
  },
  history: {
    open: open('History', CHANGES),
    select: [select(CHANGES), see('.diff')],
    page: [100, 150].flatMap((last) => [
      ['click if there', 'button', '^Show older changes$'],
      see(`${CHANGES} li:nth-child(${last}), main:not(:has(.more))`),
    ]),
  },
  views: Object.fromEntries(
    ['Hooks', 'Setups', 'Proxy', 'Settings'].map((view) => [view, open(view, 'main h1')]),
  ),
}

/** `SESSION` stands for the longest session, and `EXTRA` for the names of two in five skills. */
export const COMMANDS = {
  prompt: { stack: 'stack', toggle: 'set permissions off', undo: 'undo' },
  layers: { list: 'layer list', reorder: 'layer move lay101 1', 'undo the move': 'undo' },
  project: { audit: 'audit', export: 'audit --format sarif' },
  skills: { list: 'skills', 'bulk disable': 'skills disable EXTRA', 'bulk undo': 'undo' },
  sessions: {
    'first index': 'sessions --limit 50',
    show: 'sessions show SESSION',
    compare: 'sessions diff SESSION',
  },
  provenance: { review: 'provenance --session SESSION' },
  history: { list: 'history --limit 10000' },
  views: { hooks: 'hooks', features: 'features' },
}
