/** The folders of main/, highest first. Each may import from its own row and those below. */
const ROWS = [
  'desktop',
  'cli',
  'web',
  'api',
  'installation',
  'setups',
  'trim',
  'seen',
  'instructions',
  'provenance',
  'agents-md|skills|hooks|audit',
  'stack',
  'sessions',
  'proxy',
  'changes',
  'codex',
  'platform',
]

const inRows = (rows) => `^main/(?:${rows.join('|')})/`
const rule = (name, from, to) => ({ name, severity: 'error', from, to })

export default {
  forbidden: [
    ...ROWS.slice(1).map((row, above) =>
      rule(
        'imports-point-down',
        { path: inRows([row]) },
        { path: inRows(ROWS.slice(0, above + 1)) },
      ),
    ),
    rule('every-folder-has-a-row', {}, { path: '^main/', pathNot: inRows(ROWS) }),
    rule('no-cycles', {}, { circular: true }),
    rule('no-unresolved', {}, { couldNotResolve: true }),
    rule(
      'electron-stays-in-the-desktop-host',
      { pathNot: '^(?:main/desktop|preload)/' },
      { path: '(?:^|node_modules/)electron(?:/|$)' },
    ),
    rule('main-stands-alone', { path: '^main/' }, { path: '^(?:preload|renderer|tests)/' }),
    rule(
      'renderer-sees-only-the-api',
      { path: '^renderer/' },
      { path: '^(?:main|preload|build|tests)/', pathNot: '^main/api/' },
    ),
    rule(
      'page-imports-only-types',
      { path: '^(?:renderer|preload)/' },
      { path: '^main/', pathNot: '^main/desktop/channels', dependencyTypesNot: ['type-only'] },
    ),
    rule('no-node-in-the-page', { path: '^(?:renderer|preload)/' }, { dependencyTypes: ['core'] }),
  ],
  options: {
    doNotFollow: { path: 'node_modules' },
    tsPreCompilationDeps: true,
    enhancedResolveOptions: {
      exportsFields: ['exports'],
      conditionNames: ['import', 'svelte', 'node', 'default'],
    },
  },
}
