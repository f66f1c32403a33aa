/**
 * A step is `[verb, selector, value?]`, and waits for its element. `click`, `see` and `gone` take the
 * first whose text or label matches `value`. Each group starts afresh and leaves the files as they were.
 */
const click = (selector, words) => ['click', selector, words]
const see = (selector, words) => ['see', selector, words]
const press = (words) => click('button:enabled:not([aria-disabled=true])', `^${words}$`)
const answer = (words) => click('dialog[open] button:enabled', `^${words}$`)
const tab = (words) => click('[role=radiogroup] label', words)
const open = (view, ...shown) => [click('nav button', `^${view}$`), see(...shown)]
const search = (text) => ['type', 'main input[type=search]', text]
const scroll = (list) => [0.5, 1, 0].map((share) => ['scroll', list, share])
const select = (list) => click(`${list} [data-item]:not([aria-current=true])`)
const written = (words) => see('.toast', `${words}.*Applies to new`)
const undo = (words) => [click('.toast button', '^Undo$'), see('.toast', `^Undo: ${words}`)]
const more = (words) => [press('More'), press(words)]
const IDLE = ['gone', '[aria-busy=true]']
const PREVIEW = see('dialog .diff')
const PERMISSIONS = click('[data-layer-id="permissions.instructions"] [role=switch]')

const SKILLS = '[aria-label=Skills][role=listbox]'
const SESSIONS = '[aria-label=Sessions][role=listbox]'
const CHANGES = '[aria-label=Changes]'

export const IN_PAGE = {
  prompt: {
    select: [click('[data-layer-id="generic.developer_instructions"] [data-item]')],
    search: [search('e'), search('the'), press('Next match'), search('')],
    sort: [tab('Cost'), tab('Order')],
    'read it whole': [press('Whole prompt'), see('[aria-label^="Whole prompt"]')],
    export: [press('Export'), click('button', '^Markdown')],
    toggle: [PERMISSIONS, written('')],
    undo: undo(''),
  },
  layers: {
    reorder: [press('Move Layer 1 up'), written('Move')],
    'undo the move': undo('Move'),
    'open the editor': [press('Edit Layer 1'), see('dialog .cm-line')],
    page: [answer('Next layer'), answer('Previous layer')],
    paste: [['paste', 'dialog .cm-content', 'Be brief. ']],
    preview: [tab('Joined preview'), tab('Write')],
    save: [answer('Save'), written('Layer 1')],
    'undo the save': undo('Edit'),
    presets: [press('Add layer'), see('button', 'Draws on')],
  },
  variants: {
    open: [press('Variants…'), see('dialog button', '^New variant$')],
    begin: [answer('New variant'), click('button', '^From Codex'), see('dialog .cm-line')],
    compare: [tab('^Compare'), see('dialog .cm-mergeView')],
    use: [answer('Save and use this'), see('dialog button', '^My .*In use')],
    delete: [answer('Delete…'), answer('Delete'), written('Delete')],
  },
  palette: {
    open: [['key', 'body', 'k'], see('dialog [role=option]')],
    search: ['s', 'ski', 'skill-1'].map((text) => ['type', 'dialog input', text]),
  },
  project: {
    open: open('Project', '[aria-label=Findings]'),
    folders: [tab('^Folders'), see('[role=treeitem]')],
    select: [select('[role=tree]')],
    scroll: scroll('[role=tree]'),
    search: [search('p'), search('package-1'), search('')],
    confirm: [press('Confirm with Codex'), see('[role=status]', 'sends exactly this')],
    filter: [press('Only problems'), press('Only problems'), tab('^Findings')],
    'preview a fix': [
      search('docs/'),
      click('[aria-label=Findings] [data-item]'),
      press('Add CLAUDE.md as a fallback…'),
      PREVIEW,
      answer('Cancel'),
    ],
    export: [press('Export'), click('button', '^SARIF'), ['download']],
  },
  skills: {
    open: open('Skills', SKILLS),
    select: [select(SKILLS)],
    scroll: scroll(SKILLS),
    budget: [press('Budget…'), see('dialog', 'One more typical'), answer('Cancel')],
    draft: [
      press('New skill…'),
      ['type', 'dialog input.field', 'triage'],
      ['type', 'dialog textarea', 'Triage a report.'],
      see('dialog', 'What the model will see'),
      answer('Cancel'),
    ],
    search: [search('e'), search('extra')],
    'select all': [click('[aria-label="Select all shown"]')],
    'bulk disable': [press('Disable'), written('Disable')],
    'bulk undo': undo('Disable'),
    'show its diff': open('History', '.diff .line'),
  },
  hooks: { open: open('Hooks', 'main [data-item]'), select: [select('main')] },
  sessions: {
    open: open('Sessions', '[role=slider]'),
    'read an item': [click('[aria-label="Items of the turn"] button')],
    layers: [tab('Layers')],
    compare: [tab('Compare'), see('[aria-label="Layers compared"]')],
    filter: [['choose', 'main select', 0], see(`${SESSIONS} [aria-posinset="9"]`)],
    scroll: scroll(SESSIONS).flatMap((step) => [step, ['gone', `${SESSIONS} .row`, '^Loading']]),
    select: [select(SESSIONS)],
  },
  provenance: {
    'open a session': open('Sessions', 'button:enabled', '^Review writes$'),
    review: [press('Review writes'), see('h1', 'added line')],
    approve: [press('Approve'), press('Withdraw'), see('button', '^Approve$')],
    dossier: [press('Export the dossier'), ['download']],
    guard: [press('Guard…'), press('Add the guard hook…'), PREVIEW, answer('Cancel')],
  },
  trim: {
    open: open('Trim', '[data-lever]'),
    tick: [press('Clear'), click('[data-lever] input'), IDLE, see('main .diff')],
    // The toast may be gone before every lever is measured again.
    'apply and undo': [press('Apply 1 lever'), written(''), ...undo('')],
  },
  setups: {
    open: open('Setups', 'main h1'),
    save: [press('Save the live state…'), ['type', 'dialog input', 'Mine'], answer('Save')],
    export: [...more('Export to a file'), ['download']],
    'preview an import': [
      ['pick the download', 'main input[type=file]'],
      see('dialog table'),
      answer('Cancel'),
    ],
    'preview a profile': [...more('Write as a profile.*'), PREVIEW, answer('Cancel')],
    depart: [...open('Prompt', 'h1'), PERMISSIONS, written(''), ...open('Setups', 'h1', 'differs')],
    compare: [press('Compare…'), see('dialog table'), IDLE, answer('Close')],
    use: [press('Use…'), answer('Use'), see('h1', 'is live')],
    delete: [...more('Delete…'), answer('Delete'), see('main *', '^No setups yet')],
  },
  features: {
    open: open('Features', '[data-flag]'),
    select: [select('[aria-label=Features]')],
  },
  history: {
    open: open('History', CHANGES),
    select: [select(CHANGES), see('.diff')],
    page: [100, 150].flatMap((last) => [
      ['click if there', 'button', '^Show older changes$'],
      see(`${CHANGES} li:nth-child(${last}), main:not(:has(.more))`),
    ]),
  },
  proxy: {
    open: open('Proxy', 'main button', '^Start$'),
    start: [press('Start'), see('main button', '^Stop$')],
    connect: [press('Connect…'), PREVIEW, answer('Connect'), see('h1', 'goes through')],
    disconnect: [press('Disconnect'), see('main button', '^Connect…$')],
    stop: [press('Stop'), see('h1', 'is off')],
  },
  settings: {
    open: open('Settings', 'main h1'),
    theme: [tab('Dark'), tab('System')],
    'complete a folder': [press('Project: .*'), ['type', '[aria-label="Folder path"]', '/']],
  },
}

/**
 * `SESSION` stands for the longest session, `EXTRA` for the names of two in five skills, `FILE`
 * for a Markdown file, and `SETUP` for a file that is not there yet.
 */
export const COMMANDS = {
  prompt: { stack: 'stack', toggle: 'set permissions off', undo: 'undo', doctor: 'doctor' },
  layers: {
    list: 'layer list',
    check: 'layer check --file FILE',
    reorder: 'layer move lay101 1',
    'undo the move': 'undo',
    edit: 'layer edit lay101 --file FILE --dry-run',
    repair: 'repair',
    delete: 'layer delete lay101 --yes',
    import: 'layer import FILE --dry-run',
    'undo the deletion': 'undo',
  },
  variants: { list: 'base list', add: 'base add --title Mine --file FILE --use --dry-run' },
  project: { audit: 'audit', export: 'audit --format sarif' },
  skills: {
    list: 'skills',
    show: 'skills show skill-2',
    'what if': 'skills what-if --budget 9000',
    'bulk disable': 'skills disable EXTRA',
    'bulk undo': 'undo',
  },
  hooks: { list: 'hooks' },
  sessions: {
    'first index': 'sessions --limit 50',
    'list all': 'sessions --json',
    show: 'sessions show SESSION',
    compare: 'sessions diff SESSION',
    delivery: 'delivery',
  },
  provenance: { review: 'provenance --session SESSION', guard: 'provenance guard' },
  trim: { plan: 'trim' },
  setups: {
    save: 'setup save Mine',
    compare: 'setup diff Mine',
    export: 'setup export Mine --out SETUP',
    import: 'setup import SETUP --name Theirs',
    delete: 'setup delete Mine --yes',
  },
  features: { list: 'features' },
  history: { list: 'history --limit 10000' },
  proxy: { status: 'proxy status', run: 'run -- --version' },
}
