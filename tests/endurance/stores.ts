/** Each database: how to put something in it, and how to read it through the app and the command. */
import { execFileSync } from 'node:child_process'
import { rmSync } from 'node:fs'
import { join } from 'node:path'
import { createScratch } from '../support/scratch.ts'
import { recordSession } from '../support/sessions.ts'
import { GLOBAL } from './support.ts'

const RULE =
  'Never run the database migrations yourself, and always ask the operator before touching billing tables.'

/** A user with a session, and a repository with a finding to approve. */
export async function createUser() {
  const user = createScratch({ 'project/AGENTS.md': RULE })
  rmSync(join(user.project, '.git'), { recursive: true })
  const identity = ['-c', 'user.name=test', '-c', 'user.email=test@example.invalid']
  for (const args of [['init'], ['add', '-A'], ['commit', '-m', 'Start']])
    execFileSync('git', [...identity, ...args], { cwd: user.project, env: user.env, stdio: 'pipe' })
  await recordSession(user, ['Hello.'])
  return user
}

/** Long and hard to compress, so that it runs over several pages of the database. */
const longText = (random) => random.bytes(6000).toString('hex')
const subjectOf = ({ project }) => ({ project, session: null, changes: 'working' })

async function rewriteLayer(call, random) {
  const layer = { target: GLOBAL, title: random.word(), body: longText(random) }
  const [old] = (await call('layers.read')).layers
  if (old) return call('layer.edit', { ...layer, id: old.id, revision: old.revision })
  const { target, ...writing } = layer
  return call('layers.add', { target, layers: [{ ...writing, enabled: true }] })
}

/** A record's `read` gives one string for each `add`. A cache's must always give the same. */
export const STORES = {
  history: {
    file: /^history\.db$/,
    command: ['history', '--json'],
    add: ({ call, random }) => rewriteLayer(call, random),
    async read({ call }) {
      const read = []
      for (const { id } of await call('history.list', { limit: 100 }))
        read.push(JSON.stringify(await call('history.entry', { id })))
      return read
    },
  },
  settings: {
    file: /^settings\.db$/,
    command: ['layer', 'list'],
    add({ call, random }) {
      const draft = { title: 'Draft', body: longText(random), revision: null, fromModel: null }
      return call('draft.keep', { kind: 'layer', key: random.word(), ...draft })
    },
    async read({ call }) {
      await call('settings.read')
      return (await call('drafts.read')).map(({ body }) => body)
    },
  },
  setups: {
    file: /^setups\.db$/,
    command: ['setup', 'list'],
    async add({ call, random }) {
      await rewriteLayer(call, random)
      await call('setup.save', { name: random.word() })
    },
    async read({ call }) {
      const read = []
      for (const { name } of (await call('setups.read')).setups)
        read.push((await call('setup.export', { name })).text)
      return read
    },
  },
  approvals: {
    file: /^provenance\.db$/,
    command: ['provenance'],
    async add({ call, random, user }) {
      user.write({ 'project/guide.md': `${RULE}\n\n${random.word()}\n` })
      const subject = subjectOf(user)
      const ids = (await call('provenance.review', { subject })).findings.map(({ id }) => id)
      await call('provenance.approve', { subject, ids, isApproved: true })
    },
    read: async ({ call, user }) =>
      (await call('provenance.review', { subject: subjectOf(user) })).approved.map(({ id }) => id),
  },
  cache: {
    file: /^cache\.db$/,
    command: ['stack', '--global'],
    async read({ call }) {
      const { rows } = await call('stack.read', { target: GLOBAL, accept: 'current' })
      return rows.flatMap(({ id, content }) =>
        content.state === 'sent' ? [`${id} ${content.text}`] : [],
      )
    },
  },
  'session index': {
    file: /^sessions-\w+\.sqlite$/,
    command: ['sessions'],
    async read({ call }) {
      const { sessions } = await call('sessions.list', { project: null, accept: 'current' })
      return sessions.map((session) => JSON.stringify(session))
    },
  },
}
