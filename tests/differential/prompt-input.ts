import { execFile } from 'node:child_process'
import { promisify } from 'node:util'

// With these Codex makes no connection, and runs no shell profile or hook.
const OFFLINE = [
  ...['-c', 'model_provider="x"'],
  ...[
    '-c',
    'model_providers.x={name="OpenAI",base_url="http://127.0.0.1:9/v1",requires_openai_auth=true,supports_websockets=false}',
  ],
  ...['--disable', 'shell_snapshot', '--disable', 'hooks'],
]

/** One layer as `codex debug prompt-input` shows it, or '' without it. Rejects if Codex fails. */
export async function promptInput(binary, label, { env, cwd, profile = null }) {
  const args = [...OFFLINE, ...(profile ? ['-p', profile] : []), 'debug', 'prompt-input']
  const options = { env, cwd, maxBuffer: 1 << 28, timeout: 60_000 }
  const { stdout } = await promisify(execFile)(binary, args, options)
  for (const item of JSON.parse(stdout)) {
    const labels = item.internal_chat_message_metadata_passthrough?.content_item_kinds ?? []
    if (labels.includes(label)) return item.content[labels.indexOf(label)].text
  }
  return ''
}
