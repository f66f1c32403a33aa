import { execFileSync } from 'node:child_process'
import { once } from 'node:events'
import { readFileSync } from 'node:fs'
import { createServer } from 'node:http'
import { createServer as createSecureServer } from 'node:https'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { WebSocketServer } from 'ws'
import { snapshotOf } from '../support/app.ts'
import { turn } from './requests.ts'
import { proxyUser } from './user.ts'
import { dial, listen, recorder, refusalOf, send } from './wire.ts'

const CHATGPT = { headers: { 'chatgpt-account-id': 'dummy' } }

/** A TLS server with a certificate of its own making. */
function secureUpstream({ root }) {
  const [keyPath, certPath] = [join(root, 'key.pem'), join(root, 'cert.pem')]
  const args = 'req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 1 -subj /CN=test'
  const names = 'subjectAltName=DNS:api.openai.com,DNS:chatgpt.com,IP:127.0.0.1'
  execFileSync(
    'openssl',
    [...args.split(' '), '-addext', names, '-keyout', keyPath, '-out', certPath],
    { stdio: 'ignore' },
  )
  const { seen, handle } = recorder()
  const server = createSecureServer(
    { key: readFileSync(keyPath), cert: readFileSync(certPath) },
    handle,
  )
  new WebSocketServer({ server }).on('connection', (_socket, request) => seen.push(request))
  return { server, seen, certPath }
}

test('the upstream follows the login, through HTTPS_PROXY and with an extra CA', async () => {
  const { scratch, start, port } = await proxyUser('')
  const { server, seen, certPath } = secureUpstream(scratch)
  const tunnels = []
  // It dials nowhere: every tunnel ends at the server above.
  const gateway = createServer().on('connect', ({ url, headers }, socket) => {
    tunnels.push(`${url} ${headers['proxy-authorization']}`)
    socket.write('HTTP/1.1 200 OK\r\n\r\n')
    server.emit('connection', socket)
  })
  await start([], {
    HTTPS_PROXY: `http://a:b@127.0.0.1:${await listen(gateway)}`,
    CODEX_CA_CERTIFICATE: certPath,
  })
  for (const login of [{}, CHATGPT]) {
    expect((await send(port, turn('a'), login)).text).toBe('ok')
    await once(dial(port, login), 'open')
  }
  expect(seen.map(({ method, headers, url }) => `${method} ${headers.host}${url}`)).toEqual([
    'POST api.openai.com/v1/responses',
    'GET api.openai.com/v1/responses',
    'POST chatgpt.com/backend-api/codex/responses',
    'GET chatgpt.com/backend-api/codex/responses',
  ])
  expect(new Set(tunnels)).toEqual(
    new Set(['api.openai.com:443 Basic YTpi', 'chatgpt.com:443 Basic YTpi']),
  )
  expect(seen.flatMap(({ rawHeaders }) => rawHeaders).join()).not.toMatch(/authorization/i)
})

test('a certificate is refused unless its CA is named', async () => {
  const { scratch, start, port } = await proxyUser('')
  const { server, seen, certPath } = secureUpstream(scratch)
  const args = ['--upstream', `https://127.0.0.1:${await listen(server)}/v1`]
  const wary = await start(args)
  for (const answer of [await send(port, turn('a')), await refusalOf(dial(port))])
    expect(answer).toMatchObject({ status: 502, text: expect.stringContaining('self-signed') })
  expect(seen).toEqual([])
  await wary.stop()

  await start(args, { SSL_CERT_FILE: join(scratch.root, 'later.pem') })
  expect((await send(port, turn('a'))).text).toContain('later.pem')
  scratch.write({ 'later.pem': readFileSync(certPath) })
  expect((await send(port, turn('a'))).text).toBe('ok')
})

test('a running proxy takes new settings, stores and logs nothing, and forgets at a restart', async () => {
  const { scratch, start, port, cli, call } = await proxyUser('')
  const { seen, handle } = recorder()
  const args = ['--upstream', `http://127.0.0.1:${await listen(createServer(handle))}`]
  const headers = { authorization: 'Bearer private-key' }
  const arrives = async (text) => {
    await send(port, turn(text), { headers })
    return /private-\w+/.exec(seen.at(-1).body)[0]
  }
  const first = await start(args)
  expect([await arrives('private-a'), await arrives('private-b')]).toEqual([
    'private-a',
    'private-a',
  ])
  expect((await cli(['proxy', 'status'])).stdout).toContain('2 requests; the pin acted on 1')
  await call('proxy.refresh', { key: 'thread:0' })
  expect(await arrives('private-b')).toBe('private-b')
  expect(await first.stop()).toEqual({ status: 0, stderr: '' })

  const second = await start(args)
  expect(await arrives('private-c')).toBe('private-c')
  await cli(['proxy', 'set', '--refresh', 'per_turn'])
  expect(await arrives('private-d')).toBe('private-d')
  expect(await second.stop()).toEqual({ status: 0, stderr: '' })
  expect(JSON.stringify(snapshotOf(scratch.root))).not.toMatch(/private-(key|[a-d]\b)/)
})
