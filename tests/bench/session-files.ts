// Homes full of sessions, made by repeating the turns that both versions of Codex really wrote.
import { randomBytes, randomUUID } from 'node:crypto'
import { globSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { zstdCompressSync } from 'node:zlib'
import { codexBinaries } from '../support/codex.ts'
import { createScratch, repository } from '../support/scratch.ts'
import { addFiles, recordSession } from '../support/sessions.ts'

const TURNS = 12
/** So that a review has something to find. */
const RESIDUE = '// As you requested, I have updated this file. Let me know if you need more.\n'
const DAY_MS = 86_400_000

/** A turn reads six of this project's source files, thinks between them and writes one. */
function turnOn(sources, turn) {
  const reads = sources.slice(turn * 6, turn * 6 + 6).map((path) => ({ run: `cat ${path}` }))
  const patch = addFiles({ [`copy-${turn}.ts`]: RESIDUE + readFileSync(sources[turn], 'utf8') })
  return { say: `Look at part ${turn}.`, calls: [...reads, { patch }], reply: 'Done. '.repeat(100) }
}

/** The mock's calls come without the reasoning that a model sends before each. */
function withReasoning(line) {
  const { timestamp, ordinal, type, payload } = JSON.parse(line)
  if (payload.type !== 'custom_tool_call') return line
  const encrypted_content = randomBytes(1200).toString('base64')
  const reasoning = { type: 'reasoning', summary: [], encrypted_content }
  return `${JSON.stringify({ timestamp, ordinal, type, payload: reasoning })}\n${line}`
}

export async function recordTemplates() {
  const sources = globSync(join(repository, 'main/**/*.ts')).sort()
  const templates = []
  for (const codex of Object.values(codexBinaries)) {
    const user = createScratch()
    try {
      const steps = Array.from({ length: TURNS }, (_, turn) => turnOn(sources, turn))
      const { id, path } = await recordSession(user, ['Hello.', ...steps], { codex })
      const lines = readFileSync(path, 'utf8').trimEnd().split('\n').map(withReasoning)
      const text = `${lines.join('\n')}\n`
      const [meta, first, ...turns] = text.split(/^(?=.{0,120}"type":"task_started")/m)
      const written = globSync('copy-*.ts', { cwd: user.project }).map((name) => [
        `project/${name}`,
        readFileSync(join(user.project, name), 'utf8'),
      ])
      templates.push({ id, project: user.project, meta, first, turns, written })
    } finally {
      user.remove()
    }
  }
  return templates
}

/**
 * Writes a session of each size, in uncompressed bytes, over two years and 40 projects.
 * `isCompressed` takes a session's number.
 */
export function writeSessions(user, templates, sizes, isCompressed) {
  sizes.forEach((size, number) => {
    const { id, project, meta, first, turns } = templates[number % templates.length]
    const newId = randomUUID()
    const day = new Date(Date.now() - (number % 730) * DAY_MS).toISOString().slice(0, 10)
    const parts = [meta.replaceAll(project, `${project}-${number % 40}`), first]
    for (let bytes = meta.length + first.length; bytes < size; bytes += parts.at(-1).length)
      parts.push(turns[(number + parts.length) % turns.length])
    const text = parts
      .join('')
      .replaceAll(id, newId)
      .replace(/^\{"timestamp":"[\d-]+/gm, `{"timestamp":"${day}`)
    const name = `home/.codex/sessions/${day.replaceAll('-', '/')}/rollout-${day}T00-00-00-${newId}.jsonl`
    user.write(
      isCompressed(number) ? { [`${name}.zst`]: zstdCompressSync(text) } : { [name]: text },
    )
  })
}
