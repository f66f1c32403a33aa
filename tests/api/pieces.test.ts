import { expect, test } from 'vitest'
import { Pieces } from '../../main/api/pieces.ts'
import { openApp, scratchUser } from '../support/app.ts'

const asSent = (value) => JSON.parse(JSON.stringify(value))

test('a text that is cut within a character arrives whole', () => {
  const pieces = new Pieces()
  const text = `a${'😀'.repeat(1_200_000)}`
  const { value, rest } = asSent(pieces.replyWith({ text, fileName: 'audit.txt', none: [] }))
  const parts = rest.map((id) => asSent(pieces.take(id)).part)
  expect(parts).toHaveLength(2)
  expect(value.text + parts.join('') === text).toBe(true)
  expect(value).toMatchObject({ fileName: 'audit.txt', none: [] })
  expect(() => pieces.take(rest[0])).toThrow('No part')
})

test('a page gets a long audit in pieces, and the same report as a command', async () => {
  const folders = Array.from({ length: 1200 }, (_item, n) => [`project/${n}/AGENTS.md`, `${n}\n`])
  const { app, call, target } = openApp(scratchUser(Object.fromEntries(folders)))
  const page = app.connect(() => undefined, 'page')

  const { value, rest } = await page.call('audit.read', { target })
  expect(value.folders).toHaveLength(1000)
  for (const id of rest) {
    const { field, part } = (await page.call('reply.piece', { id })).value
    value[field] = value[field].concat(part)
  }
  expect(value).toEqual(await call('audit.read', { target }))

  const request = { target, format: 'markdown' }
  expect((await page.call('audit.report', request)).value).toEqual(
    await call('audit.report', request),
  )
})
