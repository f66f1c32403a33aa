// The packaged app, for the system that this runs on. docs/install.md gives the reasons.
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { outFolder, root } from './paths.js'

const { name, productName } = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8'))
const { CSC_LINK, ELECTRON_OVERRIDE_DIST_PATH, HOMEPAGE } = process.env
const maintainer = `${productName} contributors`
const command = process.platform === 'win32' ? 'bin/codex-layers.cmd' : 'bin/codex-layers'

export default {
  appId: 'app.codex-prompt-layers',
  // It names the folder under /opt, and Chromium cannot start its setuid sandbox from one with spaces.
  productName: process.platform === 'linux' ? name : productName,
  artifactName: '${name}-${version}-${os}-${arch}.${ext}',
  icon: 'resources/icons/app.svg',
  extraMetadata: {
    main: 'out/main/desktop.js',
    author: { name: maintainer },
    desktopName: `${name}.desktop`,
    homepage: HOMEPAGE,
  },
  // No update feed, and so no updater's files.
  publish: null,

  electronDist: ELECTRON_OVERRIDE_DIST_PATH || undefined,
  electronLanguages: ['en-US'],
  electronFuses: {
    // The command, the proxy's watcher and the guard's hook all run the app as Node.
    runAsNode: true,
    // Off, it would also take NODE_EXTRA_CA_CERTS away from the proxy.
    enableNodeOptionsEnvironmentVariable: true,
    enableNodeCliInspectArguments: false,
    onlyLoadAppFromAsar: true,
    enableEmbeddedAsarIntegrityValidation: true,
    grantFileProtocolExtraPrivileges: false,
  },

  // better-sqlite3 brings a Node-API binary for each system, which Electron loads as it is.
  npmRebuild: false,
  files: [
    'package.json',
    { from: outFolder, to: 'out', filter: ['{main,preload,renderer}/**'] },
    '!**/node_modules/!(better-sqlite3){,/**}',
    '!**/better-sqlite3/{build,deps,src}{,/**}',
    '!**/better-sqlite3/prebuilds/!(${platform}-${arch}.node)',
  ],
  asar: { smartUnpack: false },
  asarUnpack: ['**/*.node'],
  extraResources: [
    'LICENSE',
    { from: join(outFolder, 'NOTICES.txt'), to: 'NOTICES.txt' },
    { from: `build/${command}`, to: command },
  ],

  linux: {
    // No AppImage: its files vanish with the app, which is when the watcher and the hook need them.
    target: ['deb', 'rpm', 'tar.gz'],
    category: 'Development',
    maintainer,
    desktop: { entry: { Name: productName } },
  },
  mac: {
    target: [{ target: 'dmg', arch: ['arm64', 'x64'] }],
    category: 'public.app-category.developer-tools',
    // Setting the fuses breaks Electron's own signature, and Apple silicon runs nothing without one.
    ...(!CSC_LINK && { identity: '-', hardenedRuntime: false }),
  },
  win: { target: 'nsis' },
  nsis: { packElevateHelper: false, differentialPackage: false },
  dmg: { writeUpdateInfo: false },
}
