import { basename, dirname, resolve } from 'node:path'
import type { Outputs, Skill, SkillMove, Target } from '../../api/types.ts'
import { Failure } from '../../platform/failure.ts'
import { figure } from '../../platform/figure.ts'
import { oneLine } from '../../platform/one-line.ts'
import { canonical } from '../../changes/target.ts'
import {
  targetOf,
  withApp,
  type Call,
  type TargetOptions,
  type WriteOptions,
} from '../invocation.ts'
import { print, printText } from '../output.ts'
import { signed, table } from '../terminal.ts'
import { printChange } from '../writing.ts'
import { findingsOf } from '../reports/skills-findings.ts'
import { describeUnused, withUses } from '../reports/skills-use.ts'
import { REPORTS } from '../reports/skills.ts'

interface Options extends TargetOptions, WriteOptions {
  readonly dir?: string
  readonly check?: boolean
  readonly unused?: boolean
  readonly format?: keyof typeof REPORTS
  readonly file?: string
  readonly name?: string
  readonly description?: string
  readonly repo?: boolean
  readonly budget?: number
  readonly descriptions?: 'on' | 'off'
}

export function list(options: Options, dir: string | undefined): Promise<void> {
  return inProject({ ...options, dir }, async (call, target) => {
    const skills = await call('skills.read', { target })
    if (options.unused) {
      const usage = await call('seen.skills', { target })
      const all = withUses(skills, usage)
      const unused = all.filter(({ isUnused }) => isUnused)
      return print(options, { skills: unused, cost: usage?.unused.cost }, () => describeUnused(all))
    }
    const findings = findingsOf(skills)
    // Set first: a reader that leaves early, as `head` does, ends the process.
    if (options.check && findings.some(({ severity }) => severity === 'error')) process.exitCode = 1
    const format = options.format ?? (options.json ? 'json' : 'text')
    if (format !== 'json')
      return void process.stdout.write(REPORTS[format]({ ...skills, findings }))
    // The catalog is what was asked for, so sessions that cannot be read do not fail it.
    const usage = await call('seen.skills', { target, onlyIfQuick: true }).catch(() => null)
    const uses = { skills: withUses(skills, usage), areSessionsRead: usage !== null }
    process.stdout.write(REPORTS.json({ ...skills, ...uses, findings }))
  })
}

export function show(options: Options, wanted: string): Promise<void> {
  return inProject(options, async (call, target) => {
    const skill = await findOne(wanted, call, target)
    const file = options.file === basename(skill.path) ? undefined : options.file
    const detail = await call('skills.detail', { target, path: skill.path, file })
    if (options.file !== undefined) {
      const { text, problem } = detail.file ?? { text: detail.text, problem: skill.fault?.message }
      if (text === null) throw new Failure('not-text', problem ?? 'It is too large to show.')
      return printText(options, { text }, text)
    }
    print(options, { skill, ...detail }, ({ tokens, files }) => {
      const facts = [
        `${skill.name}: ${skill.status}, ${skill.scope} scope`,
        skill.path,
        skill.fault?.message,
        skill.line && `The model sees: ${skill.line}`,
        skill.lost && `It does not see: ${skill.lost}`,
        tokens !== null &&
          `${figure(skill.cost)} of the budget, and ${figure(tokens)} tokens when used.`,
      ].flatMap((fact) => (fact ? oneLine(fact) : []))
      const columns = [{ title: 'File' }, { title: 'Kind' }, { title: 'Bytes', alignRight: true }]
      const rows = files.map(({ path, kind, bytes }) => [path, kind, figure(bytes)])
      return [...facts, ...(rows.length > 0 ? ['', table(columns, rows)] : [])].join('\n')
    })
  })
}

export function whatIf(options: Options): Promise<void> {
  const { budget, name, description } = options
  return inProject(options, async (call, target) => {
    const descriptions = options.descriptions && options.descriptions === 'on'
    const isAdding = name !== undefined || description !== undefined
    const skill = isAdding ? { name: name ?? '', description: description ?? '' } : undefined
    const outcome = await call('skills.whatIf', { target, budget, descriptions, skill })
    if (outcome.refusal) throw new Failure('bad-input', outcome.refusal)
    const names = (moves: readonly SkillMove[]): string =>
      moves.map((move) => move.name).join(', ') || 'none'
    print(options, outcome, ({ budget: { used, limit }, bytes, lengthened, shortened }) =>
      [
        `Predicted: ${figure(used)} of ${figure(limit)} used, ${signed(bytes)} bytes.`,
        ...(outcome.skill?.line ? [`The model would see: ${outcome.skill.line}`] : []),
        `Brought in: ${names(outcome.broughtIn)}`,
        `Pushed out: ${names(outcome.pushedOut)}`,
        `Descriptions: ${lengthened} longer, ${shortened} shorter`,
        ...outcome.advice,
      ]
        .map(oneLine)
        .join('\n'),
    )
  })
}

export function enable(options: Options, wanted: string[]): Promise<void> {
  return setEnabled(options, wanted, true)
}

export function disable(options: Options, wanted: string[]): Promise<void> {
  return setEnabled(options, wanted, false)
}

export function budget(options: Options, value: string): Promise<void> {
  if (!/^(\d{1,15}|default)$/.test(value))
    throw new Failure('bad-input', 'Give the budget as a whole number, or "default".')
  const tokens = value === 'default' ? null : Number(value)
  return writing(options, (call, request) => call('skills.budget', { ...request, tokens }))
}

export function edit(options: Options, wanted: string): Promise<void> {
  if (options.name === undefined && options.description === undefined)
    throw new Failure('bad-input', 'Give --name, --description or both.')
  return writing(options, async (call, request) => {
    const { path, fault } = await findOne(wanted, call, request.target)
    const saved = await call('skills.detail', { target: request.target, path })
    if (saved.revision === null)
      throw new Failure('not-editable', fault?.message ?? `${path} is too large to edit here.`)
    const { name = saved.name, description = saved.description } = options
    return call('skills.edit', { ...request, path, name, description, revision: saved.revision })
  })
}

export function create(options: Options, name: string): Promise<void> {
  const { description = '', repo } = options
  return writing(options, (call, request) =>
    call('skills.create', { ...request, name, description, place: repo ? 'repo' : 'user' }),
  )
}

export function fix(options: Options, wanted: string): Promise<void> {
  return writing(options, async (call, request) => {
    const { path } = await findOne(wanted, call, request.target)
    return call('skills.fix', { ...request, path })
  })
}

function setEnabled(options: Options, wanted: string[], enabled: boolean): Promise<void> {
  return writing(options, async (call, request) => {
    const paths = (await find(wanted, call, request.target)).map(({ path }) => path)
    return call('skills.enable', { ...request, paths, enabled })
  })
}

function inProject(
  options: Options,
  command: (call: Call, target: Target) => Promise<void>,
): Promise<void> {
  return withApp(options, (call) => command(call, targetOf(options, options.dir)))
}

function writing(
  options: Options,
  write: (
    call: Call,
    request: { target: Target; dryRun?: boolean },
  ) => Promise<Outputs['skills.fix']>,
): Promise<void> {
  return inProject(options, async (call, target) => {
    const changed = await write(call, { target, dryRun: options.dryRun })
    printChange(options, changed, { remarks: changed.remarks })
  })
}

async function find(wanted: readonly string[], call: Call, target: Target): Promise<Skill[]> {
  const { skills } = await call('skills.read', { target })
  const byName = Map.groupBy(skills, ({ name }) => name)
  const byFolder = Map.groupBy(skills, ({ path }) => dirname(path))
  const findEach = (word: string): Skill[] => {
    const folder = /^skill\.md$/i.test(basename(word)) ? dirname(word) : word
    const found = byName.get(word) ?? byFolder.get(canonical(resolve(folder)))
    if (found) return found
    throw new Failure(
      'no-such-skill',
      `There is no skill "${word}". "codex-layers skills" lists them.`,
    )
  }
  return wanted.flatMap(findEach)
}

async function findOne(wanted: string, call: Call, target: Target): Promise<Skill> {
  const found = await find([wanted], call, target)
  if (found.length === 1 && found[0]) return found[0]
  const paths = found.map(({ path }) => path).join(', ')
  throw new Failure(
    'ambiguous-skill',
    `Several skills are named "${wanted}". Choose from: ${paths}.`,
  )
}
