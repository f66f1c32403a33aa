import { execFile } from 'node:child_process'
import { promisify } from 'node:util'

const OFFLINE = [
  ['-c', 'model_provider="x"'],
  ['-c', 'model_providers.x={name="OpenAI",base_url="http://127.0.0.1:9/v1"}'],
  ['--disable', 'shell_snapshot', '--disable', 'hooks'],
].flat()

/** The skills layer as real Codex builds it in the scratch user's own home; '' for none. */
export async function realCatalog(codex, scratch, { cwd = scratch.project, args = [] } = {}) {
  const { stdout } = await promisify(execFile)(
    codex,
    [...OFFLINE, ...args, 'debug', 'prompt-input'],
    { cwd, env: scratch.env, maxBuffer: 1 << 26, timeout: 60_000 },
  )
  const texts = JSON.parse(stdout).flatMap(({ content = [] }) => content.map(({ text }) => text))
  return texts.find((text) => text?.startsWith('<skills_instructions>')) ?? ''
}
