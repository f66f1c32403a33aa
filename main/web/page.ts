/** The built renderer's files and their headers, for the window and for `serve` alike. */
import { randomBytes } from 'node:crypto'
import { readFile } from 'node:fs/promises'
import { extname, join } from 'node:path'
import { errorCode } from '../platform/failure.ts'

export const NONCE_PLACEHOLDER = 'NONCE_OF_THIS_PAGE_LOAD'

/** All that the build writes. No name that matches can leave the folder. */
const BUILT_FILE = /^(?:index\.html|assets\/[\w-][\w.-]{0,200})$/

const CONTENT_TYPES: Readonly<Record<string, string>> = {
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript; charset=utf-8',
  '.css': 'text/css; charset=utf-8',
  '.svg': 'image/svg+xml',
  '.png': 'image/png',
}

export interface PageFile {
  readonly body: Buffer
  readonly headers: Record<string, string>
}

/** `path` is relative to the page's URL, so the empty path is the page itself. */
export async function readPageFile(folder: string, path: string): Promise<PageFile | undefined> {
  const name = path || 'index.html'
  if (!BUILT_FILE.test(name)) return undefined
  let bytes
  try {
    bytes = await readFile(join(folder, name))
  } catch (error) {
    if (errorCode(error) === 'ENOENT') return undefined
    throw error
  }
  const nonce = randomBytes(16).toString('base64')
  return {
    body:
      name === 'index.html'
        ? Buffer.from(bytes.toString().replaceAll(NONCE_PLACEHOLDER, nonce))
        : bytes,
    headers: {
      'content-type': CONTENT_TYPES[extname(name)] ?? 'application/octet-stream',
      'content-security-policy': contentSecurityPolicy(nonce),
      'cache-control': 'no-store',
      'cross-origin-resource-policy': 'same-origin',
      'referrer-policy': 'no-referrer',
      'x-content-type-options': 'nosniff',
    },
  }
}

function contentSecurityPolicy(nonce: string): string {
  return [
    "default-src 'none'",
    "script-src 'self'",
    // A library that writes a <style> element is given the nonce; Svelte writes style attributes.
    `style-src 'self' 'nonce-${nonce}'`,
    "style-src-attr 'unsafe-inline'",
    "img-src 'self' data:",
    "connect-src 'self'",
    "base-uri 'none'",
    "form-action 'none'",
    "frame-ancestors 'none'",
  ].join('; ')
}
