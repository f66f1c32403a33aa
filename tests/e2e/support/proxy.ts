import { expect } from '@playwright/test'
import { once } from 'node:events'
import { existsSync, readFileSync } from 'node:fs'
import { createServer } from 'node:net'
import { join } from 'node:path'
import { startConversation } from '../../support/conversation.ts'
import { createScratch } from '../../support/scratch.ts'
import { startMockUpstream } from '../../support/upstream.ts'
import { CONFIG } from './views.ts'

/** Holds a port that was free, until it is closed. */
export async function takePort() {
  const server = createServer((socket) => socket.destroy())
  await once(server.listen(0, '127.0.0.1'), 'listening')
  return { port: server.address().port, close: () => once(server.close(), 'close') }
}

/** A scratch user whose own base URL is a mock upstream, and a free port for the proxy. */
export async function proxyUser() {
  const answers = []
  const upstream = await startMockUpstream({ answer: () => answers.shift() })
  const ownConfig = `openai_base_url = '${upstream.url}' # mine\n`
  const scratch = createScratch({ [CONFIG]: ownConfig })
  const taken = await takePort()
  await taken.close()
  const conversations = []
  return {
    scratch,
    upstream,
    /** What the upstream answers next. */
    answers,
    ownConfig,
    port: taken.port,
    url: `http://127.0.0.1:${taken.port}/v1`,
    loginEntry: join(scratch.home, '.config/autostart/codex-prompt-layers.desktop'),
    config: () => readFileSync(scratch.configPath, 'utf8'),
    startsAtLogin() {
      return existsSync(this.loginEntry)
    },
    async talk() {
      const conversation = await startConversation(scratch, upstream)
      conversations.push(conversation)
      expect(await conversation.say('Hello')).toMatchObject({ status: 'completed' })
      return conversation
    },
    async remove() {
      await Promise.all(conversations.map((conversation) => conversation.close()))
      upstream.close()
      scratch.remove()
    },
  }
}
