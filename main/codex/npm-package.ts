import { existsSync, readdirSync, realpathSync } from 'node:fs'
import { basename, dirname, join } from 'node:path'

const BINARY_NAME = process.platform === 'win32' ? 'codex.exe' : 'codex'
const PLATFORM_PACKAGE = join('@openai', `codex-${process.platform}-${process.arch}`)
const VENDOR_ARCH = process.arch === 'arm64' ? 'aarch64' : 'x86_64'
const VENDOR_SYSTEM = { darwin: 'darwin', win32: 'windows' }[process.platform as string] ?? 'linux'

/** The npm package behind a `codex` command: the target of its link, or of its Windows shim. */
export function npmPackageOf(command: string): string | null {
  const real = realpathSync(command)
  if (basename(real) === 'codex.js') return dirname(dirname(real))
  const shimFolder = dirname(command)
  const beside = [join(shimFolder, 'node_modules'), dirname(shimFolder)]
    .map((modules) => join(modules, '@openai', 'codex'))
    .find((folder) => /\.(cmd|ps1)$/i.test(command) && existsSync(folder))
  return beside ? realpathSync(beside) : null
}

/** The binary that the package's wrapper would start. Going around the wrapper saves 60 ms a run. */
export function nativeBinaryOf(packageFolder: string): string | null {
  const packages = [
    join(packageFolder, 'node_modules', PLATFORM_PACKAGE),
    join(packageFolder, '..', '..', PLATFORM_PACKAGE),
    join(packageFolder, '..', PLATFORM_PACKAGE),
    packageFolder,
  ]
  for (const vendor of packages.map((folder) => join(folder, 'vendor')).filter(existsSync)) {
    const target = readdirSync(vendor).find(
      (name) => name.startsWith(VENDOR_ARCH) && name.includes(VENDOR_SYSTEM),
    )
    if (target === undefined) continue
    // Older packages keep the binary in codex/ instead of bin/.
    const binary = ['bin', 'codex'].map((bin) => join(vendor, target, bin, BINARY_NAME))
    return binary.find(existsSync) ?? null
  }
  return null
}
