import { dirname, join, sep } from 'node:path'
import { DEFAULT_CAP_BYTES } from '../agents-md/budget.ts'
import { CAP_KEY, FALLBACKS_KEY, type Chain } from '../agents-md/predictor.ts'
import type { Change } from '../changes/change.ts'
import { resolveTarget } from '../changes/target.ts'
import { readOverlaid, stringsOf, userConfigPath } from '../codex/config-files.ts'
import { layerSetting, projectConfigPath } from '../codex/effective-config.ts'
import { Failure } from '../platform/failure.ts'
import { counted } from '../platform/figure.ts'
import { parseToml, type TomlValue } from '../platform/toml.ts'
import { openProject, type ProjectRequest } from './project.ts'
import type { AuditFix, FixPlace } from './types.ts'

type Scope = FixPlace['scope']

export interface PlannedFix extends FixPlace {
  readonly change: Change
  /** Absolute: where to measure its cost. */
  readonly cwd: string
}

export async function planFix(
  fix: AuditFix,
  wanted: Scope | undefined,
  request: ProjectRequest,
): Promise<PlannedFix> {
  if (fix.kind === 'add-fallback' && /[\\/]|^\s|\s$|^\.\.?$/.test(fix.name))
    throw new Failure(
      'bad-input',
      `A fallback is a file's name alone, such as CLAUDE.md, and "${fix.name}" is not.`,
    )
  const chain = await (await openProject(request)).chainAt(fix.folder)
  const key = fix.kind === 'raise-cap' ? CAP_KEY : FALLBACKS_KEY
  const setter = layerSetting(chain.config.layers, [key])
  const scope = wanted ?? (setter?.scope === 'project' ? 'project' : 'user')
  const path = scope === 'user' ? userConfigPath(request.homes) : projectPath(chain, key, request)
  const change: Change = {
    summary:
      fix.kind === 'raise-cap'
        ? `Raise the AGENTS.md cap to ${counted(fix.bytes, 'byte')}`
        : `Let Codex read ${fix.name} where there is no AGENTS.md`,
    edits: async (read) => {
      const own = parseToml((await read(path)) ?? '', path)[key]
      const value = fixedValue(fix, own ?? inheritedValue(chain, key, scope))
      return value === undefined ? [] : [{ kind: 'key', path, key: [key], value }]
    },
  }
  const remarks = []
  const obstacle = await obstacleTo(path, scope, key, chain, request)
  if (obstacle) remarks.push(obstacle)
  const personal = chain.config.layers.filter(
    (layer) => layer.scope === 'user' || layer.scope === 'profile',
  )
  const overridden = scope === 'project' && layerSetting(personal, [key])
  if (overridden) remarks.push(`In this project it overrides ${key} in ${overridden.path}.`)
  if (scope === 'user') remarks.push('It applies to all your projects, and to nobody else.')
  return { change, scope, path, cwd: chain.cwd, takesEffect: obstacle === null, remarks }
}

/** Undefined when the present value is enough. A list replaces the one below it, so that is kept. */
function fixedValue(fix: AuditFix, present: TomlValue | undefined): TomlValue | undefined {
  if (fix.kind === 'raise-cap')
    return Number(present ?? DEFAULT_CAP_BYTES) >= fix.bytes ? undefined : fix.bytes
  const names = stringsOf(present) ?? []
  return names.includes(fix.name) ? undefined : [...names, fix.name]
}

function inheritedValue({ config }: Chain, key: string, scope: Scope): TomlValue | undefined {
  const below = config.layers.filter(
    (layer) => layer.scope === 'system' || (scope === 'project' && layer.scope !== 'managed'),
  )
  return layerSetting(below, [key])?.table[key]
}

function projectPath({ config }: Chain, key: string, { homes }: ProjectRequest): string {
  const path =
    layerSetting(config.projectLayers, [key])?.path ?? projectConfigPath(config.configRoot)
  const [real, realHome] = [resolveTarget(path), resolveTarget(homes.codex)]
  // A repository's link must not steer a write to some other file of the user's.
  if (real.startsWith(join(config.configRoot, sep)) && dirname(real) !== realHome) return path
  throw new Failure(
    'outside-project',
    `${path} is ${real}, which is not this project's own. Change your user config instead.`,
  )
}

async function obstacleTo(
  path: string,
  scope: Scope,
  key: string,
  chain: Chain,
  request: ProjectRequest,
): Promise<string | null> {
  if (chain.block?.cause === 'untrusted')
    return 'It has no effect here: your config marks this project as untrusted, so Codex reads none of its instructions.'
  const overlay = new Map([[path, (await readOverlaid(path)) ?? '']])
  const { layers } = (await (await openProject({ ...request, overlay })).chainAt(chain.cwd)).config
  const rank = layers.findIndex((layer) => layer.path === path && layer.scope === scope)
  if (rank === -1)
    return 'It has no effect yet: Codex ignores a project’s config until you trust the project.'
  const higher = layerSetting(layers.slice(rank + 1), [key])
  return higher ? `It has no effect here: ${higher.path} sets ${key} too, and outranks it.` : null
}
