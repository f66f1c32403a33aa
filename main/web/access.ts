import { randomBytes, timingSafeEqual } from 'node:crypto'
import type { IncomingMessage } from 'node:http'

/** Any port, since `ssh -L` and containers forward from one to another. */
const LOOPBACK_HOST = /^(?:127\.0\.0\.1|localhost|\[::1\])(?::\d{1,5})?$/i

export function createToken(): string {
  return randomBytes(24).toString('base64url')
}

/**
 * The path after `/TOKEN/`, or undefined for a request to refuse. The Host check stops DNS
 * rebinding; the Origin check stops other pages, those on other local ports included.
 */
export function admittedPath(request: IncomingMessage, token: string): string | undefined {
  const { host = '', origin } = request.headers
  if (!LOOPBACK_HOST.test(host)) return undefined
  if (origin !== undefined && origin !== `http://${host}`) return undefined

  const [path = ''] = (request.url ?? '').split('?')
  const expected = Buffer.from(`/${token}/`)
  const given = Buffer.from(path.slice(0, expected.length))
  const matches = given.length === expected.length && timingSafeEqual(given, expected)
  return matches ? path.slice(expected.length) : undefined
}
