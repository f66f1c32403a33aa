import { createHash, generateKeyPairSync } from 'node:crypto'
import { describe, expect, test } from 'vitest'
import { findSecrets } from '../../main/platform/secrets.ts'

// Every fake is put together here, so that no scanner finds one in the repository.
const noise = (length, seed = '', encoding = 'base64') =>
  createHash('shake256', { outputLength: length * 2 })
    .update(`${seed}`)
    .digest(encoding)
    .replace(/[+/=]/g, '')
    .slice(0, length)
const encoded = (value) => Buffer.from(JSON.stringify(value)).toString('base64url')
const privateKey = generateKeyPairSync('ec', { namedCurve: 'P-256' })
  .privateKey.export({ type: 'pkcs8', format: 'pem' })
  .trim()
const found = (text) => findSecrets(text).map(({ from, to, what }) => [what, text.slice(from, to)])

const SECRETS = [
  ['an OpenAI API key', '', `sk-proj-${noise(60)}_${noise(40)}`],
  ['an Anthropic API key', '', `sk-ant-api03-${noise(95)}`],
  ['an API key', '', `sk-${noise(32, '', 'hex')}`],
  ['a GitHub token', '', `ghp_${noise(36)}`],
  ['a GitHub token', 'GITHUB_TOKEN=', `github_pat_${noise(22)}_${noise(59)}`],
  ['an AWS access key', '', `AKIA${noise(16).toUpperCase()}`],
  ['a Slack token', '', `xoxb-${'12'.repeat(6)}-${noise(24)}`],
  [
    'a Slack webhook',
    'https://hooks.slack.com/services/',
    `T${noise(8)}/B${noise(8)}/${noise(24)}`,
  ],
  ['a Google credential', '', `AIza${noise(35)}`],
  ['an npm token', '', `npm_${noise(36)}`],
  ['a Stripe key', '', `sk_live_${noise(24)}`],
  ['a JSON Web Token', 'Bearer ', `${encoded({ alg: 'HS256' })}.${encoded({ a: 1 })}.${noise(43)}`],
  ['a private key', '', privateKey],
  ['a password in a URL', 'postgres://app:', noise(9), '@db.invalid/app'],
  ['a password in a URL', 'redis://:', `${noise(4)}@${noise(5)}`, '@db.invalid'],
  ['an authorization token', 'Authorization: Bearer ', noise(30)],
  ['a secret value', 'aws_secret_access_key = ', `${noise(20)}/${noise(19, 1)}`],
  ['a secret value', '{"apiKey": "', noise(32, '', 'hex'), '"}'],
  ['a secret value', '**Password:** `', `${noise(14)}!`, '`'],
  ['a secret value', 'The deploy token is ', noise(24), '.'],
]

describe.each(SECRETS)('%s (%#)', (what, before, secret, after = '') => {
  test('is found exactly in prose', () => {
    expect(found(`키는 ${before}${secret}${after} for now.`)).toEqual([[what, secret]])
  })

  test('is found between the escapes of a one-line string', () => {
    const line = `-text = ${JSON.stringify(`First\n${before}${secret}${after}\nLast`)}`
    expect(found(line)).toEqual([[what, JSON.stringify(secret).slice(1, -1)]])
  })

  test('is found behind the sign of a diff', () => {
    expect(found(`-${before}${secret}${after}`)).toEqual([[what, secret]])
  })
})

test('a private key that is cut short is found as far as it goes', () => {
  const start = privateKey.split('\n').slice(0, 3).join('\n')
  expect(found(`${start}\nThen deploy.`)).toEqual([['a private key', start]])
})

test('a hunk that begins inside a private key is found up to its END line', () => {
  const end = privateKey.split('\n').slice(2).join('\n+')
  expect(found(`@@ -1 +1 @@\n+${end}\nNext`)).toEqual([['a private key', `+${end}`]])
})

test('no generated key with a known prefix is taken for a stand-in', () => {
  const keys = Array.from({ length: 3000 }, (_, seed) => `sk-proj-${noise(156, seed)}`)
  expect(findSecrets(keys.join('\n'))).toHaveLength(keys.length)
})

test('a key that is followed by an ellipsis is still found', () => {
  expect(found(`token=${noise(30)}...`)).toEqual([['a secret value', noise(30)]])
})

test.each([
  'OPENAI_API_KEY=sk-...',
  `sk-${'x'.repeat(40)}`,
  `sk-proj-${'your-key-here-'.repeat(3)}`,
  `ghp_${'X'.repeat(36)}`,
  'api_key = "YOUR_API_KEY_GOES_HERE"',
  'Authorization: Bearer ${ACCESS_TOKEN_FOR_STAGING}',
  'postgres://user:password@localhost/db',
  'postgres://app:${DB_PASSWORD}@localhost/db',
  'http://localhost:3000/@vite/client',
  'ssh://git@host.invalid:22/repo',
  'const token = process.env.GITHUB_ACCESS_TOKEN',
  'key: userPreferencesStorageKey',
  'secret = getSecretFromTheVaultById',
  'a task-management-and-scheduling-system, an sk-learn-compatible-wrapper',
  `commit ${noise(40, '', 'hex')}`,
  privateKey.replace(/\n[^]*\n/, '\n...\n'),
])('nothing is found in %s', (text) => {
  expect(found(text)).toEqual([])
})

// Quadratic work on four megabytes would not end within the suite's own time limit.
test.each([
  '-eyJ',
  'sk-',
  '://a:',
  'key=',
  `${'Ab1'.repeat(21)}\n`,
  'a',
  ' ',
  `${privateKey.split('\n')[0]}\n`,
])('four megabytes of %j are read to the end', (unit) => {
  const key = `npm_${noise(36)}`
  const text = `${unit.repeat(4_000_000 / unit.length)} ; ${key}`
  expect(found(text).at(-1)).toEqual(['an npm token', key])
})
