/** Joins each tool call to what it did and to its output. */
import { resolve } from 'node:path'
import { fileURLToPath } from 'node:url'
import { classOfFile, classOfMixture, classOfToolOutput } from '../classes.ts'
import type { Entry } from './entries.ts'
import {
  fieldsOf,
  listOf,
  parseFields,
  stringOf,
  subjectOf,
  wasPatchApplied,
  type Fields,
} from '../records.ts'
import { filesOfChanges, filesOfPatch } from './patches.ts'
import type { Piece } from './pieces.ts'
import type { SourceClass } from '../types.ts'

type Deed = Extract<Entry, { type: 'patch' | 'command' }>

export interface Place {
  readonly turn: number
  readonly cwd: string
}

/** The calls that have no output yet, by id. */
export type OpenCalls = Map<string | null, OpenCall>

interface OpenCall {
  readonly call: Piece
  /** Of the output of each command and patch that Codex reported for it. */
  readonly reported: SourceClass[]
}

const MAX_OPEN_CALLS = 64
const PATCH_APPLIED = /^Success\. Updated the following files:$/m
const SCRIPTED_COMMAND = /\bcmd"?\s*:\s*("(?:[^"\\\n]|\\.){1,4000}")/g
const PRINTS_ONE_FILE = /^(?:cat|head|tail|nl|sed -n) (?:[^|;&<>\n]* )?['"]?([^\s|;&<>'"]+)['"]?$/

export class ToolUse {
  readonly #open: OpenCalls

  constructor(open: OpenCalls) {
    this.#open = open
  }

  noteCall(call: Piece): void {
    this.#open.set(call.callId, { call, reported: [] })
    // A call that was interrupted never gets its output.
    if (this.#open.size > MAX_OPEN_CALLS) this.#open.delete(this.#open.keys().next().value ?? null)
  }

  /** What an event says was done. */
  report(event: Fields, place: Place): Deed[] {
    const done = subjectOf(event)
    const owner =
      this.#open.get(stringOf(done.call_id ?? done.id)) ?? [...this.#open.values()].at(-1)
    if (done.type === 'CommandExecution' || done.type === 'exec_command_end') {
      const command = reportedCommand(done, place)
      owner?.reported.push(command.class)
      return done.status === 'declined' ? [] : [command]
    }
    const wasApplied = wasPatchApplied(done)
    if (wasApplied === null) return []
    owner?.reported.push('L0')
    if (!wasApplied) return []
    return [{ type: 'patch', turn: place.turn, files: filesOfChanges(done.changes, place.cwd) }]
  }

  /** The output under its tool's name and true class, and what was done without a report. */
  close(output: Piece, place: Place): { output: Piece; deeds: Deed[] } {
    const open = this.#open.get(output.callId)
    if (!open) return { output, deeds: [] }
    this.#open.delete(output.callId)
    const { call, reported } = open
    const deeds = reported.length > 0 ? [] : unreported(call, output.text, place)
    const classes = [...reported, ...deeds.map((deed) => ('class' in deed ? deed.class : 'L0'))]
    const source = classes.length > 0 ? classOfMixture(classes) : classOfToolOutput(call.label)
    return { output: { ...output, label: call.label, class: source }, deeds }
  }
}

/** A command is a string, or a shell with its arguments, of which the last is the script. */
function commandText(command: unknown): string | null {
  const words = listOf(command).flatMap((word) => stringOf(word) ?? [])
  if (words.length === 0) return stringOf(command)
  return /^-\w*c$/.test(words.at(-2) ?? '') ? words.at(-1)! : words.join(' ')
}

function reportedCommand(done: Fields, { turn, cwd }: Place): Extract<Deed, { type: 'command' }> {
  const folder = folderOf(stringOf(done.cwd) ?? cwd)
  const paths = listOf(done.parsed_cmd)
    .map(fieldsOf)
    .map((part) => (part.type === 'read' ? stringOf(part.path ?? part.name) : null))
  return {
    type: 'command',
    turn,
    command: commandText(done.command) ?? '',
    cwd: folder,
    reads: paths.flatMap((path) => (path === null ? [] : resolve(folder, path))),
    output: stringOf(done.aggregated_output) ?? '',
    class: classOfMixture(paths.map((path) => classOfFile(path ?? ''))),
  }
}

function folderOf(cwd: string): string {
  try {
    return fileURLToPath(cwd)
  } catch {
    return cwd
  }
}

/** Files with the older kind of history report no commands, and the oldest no patches. */
function unreported(call: Piece, output: string, place: Place): Deed[] {
  const { turn } = place
  const input = parseFields(call.text)
  const cwd = resolve(place.cwd, stringOf(input.workdir) ?? '')
  const direct = /^(?:exec_command|shell|shell_command|local_shell)$/.test(call.label)
    ? commandText(input.cmd ?? input.command)
    : null
  const patch = call.label === 'apply_patch' ? (stringOf(input.input) ?? call.text) : direct
  if (patch?.includes('*** Begin Patch')) {
    return PATCH_APPLIED.test(output)
      ? [{ type: 'patch', turn, files: filesOfPatch(patch, cwd) }]
      : []
  }
  const commands = call.label === 'exec' ? scriptedCommands(call.text) : direct ? [direct] : []
  if (commands.length === 0) return []
  const paths = commands.map((command) => PRINTS_ONE_FILE.exec(command)?.[1] ?? '')
  const reads = paths.filter(Boolean).map((path) => resolve(cwd, path))
  const source = classOfMixture(paths.map(classOfFile))
  return [{ type: 'command', turn, command: commands.join('\n'), reads, output, class: source }]
}

function scriptedCommands(script: string): string[] {
  return [...script.matchAll(SCRIPTED_COMMAND)].flatMap(
    ([, quoted]) => stringOf(parseFields(`{"cmd":${quoted}}`).cmd) ?? [],
  )
}
